package omp.agent.rewrite;

import java.util.List;
import omp.agent.scan.Level;
import omp.agent.sharing.Plan;
import omp.agent.sharing.Scan;
import omp.agent.sharing.Sharing;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;

/**
 * One thread's two passes over its share of a scan. The first runs the input phase and adds it up.
 * The second starts from the total of the earlier shares, and runs the whole body again or, if the
 * input phase has effects, only the other phase, on inputs that the first pass put in a buffer.
 */
final class ScanPasses extends InnerLoop.Body {
  private final Scan scan;
  private final Privates privates;
  private final Code code;
  private final List<Sharing> scanned;

  /** For a buffered scan: the running totals as bits, the buffer, and the next place in it. */
  private final Local[] totals;

  private @Nullable Local buffer;
  private final Local position;
  private boolean firstPass = true;

  ScanPasses(Plan plan, Scan scan, Privates privates) {
    super(plan.construct);
    this.scan = scan;
    this.privates = privates;
    code = privates.scope.code;
    scanned = plan.results();
    totals = new Local[scanned.size()];
    position = code.temporary(Type.INT_TYPE);
  }

  void emit(NestIterations nest, Local cursor) {
    Local[] outerValues = new Local[totals.length];
    for (int i = 0; i < totals.length; i++) {
      loadBits(i);
      outerValues[i] = code.keep(Type.LONG_TYPE);
      reset(i);
      loadBits(i);
      totals[i] = code.keep(Type.LONG_TYPE);
    }
    if (!scan.repeatsInput) {
      code.call(Link.LOOPS, "share", cursor);
      code.pushLong(totals.length);
      code.op(Opcodes.LMUL);
      code.callStatic("java/lang/Math", "toIntExact", "(J)I");
      code.add(new IntInsnNode(Opcodes.NEWARRAY, Opcodes.T_LONG));
      buffer = code.keep(Bits.WORDS);
    }
    InnerLoop.Body whole = nest.body;
    nest.body = this;
    pass(nest, cursor);
    Local results = code.keepCall(Link.LOOPS, "results", cursor);
    for (int i = 0; i < totals.length; i++) {
      results.load(code);
      code.push(i);
      code.push(Privates.operator(scanned.get(i)));
      loadBits(i);
      code.call(Link.REDUCTIONS, "deposit");
    }
    Local earlier = code.keepCall(Link.LOOPS, "rescan", cursor);
    for (int i = 0; i < totals.length; i++) {
      code.call(Link.REDUCTIONS, "total", earlier, Constant.of(i), outerValues[i]);
      totals[i].store(code);
      restore(i);
    }
    firstPass = false;
    nest.body = buffer == null ? whole : this;
    pass(nest, cursor);
    nest.body = whole;
  }

  /** Afterwards the variables hold the running totals. */
  private void pass(NestIterations nest, Local cursor) {
    position.set(code, Constant.of(0));
    nest.run(privates.scope, new Slices(cursor, privates));
    for (int i = 0; buffer != null && i < totals.length; i++) {
      restore(i);
    }
  }

  /** With no buffer, the first pass is a plain reduction, whose order is free. */
  @Override
  boolean suitsLanes(Plan plan) {
    return firstPass && buffer == null;
  }

  @Override
  void emit(Scope scope) {
    Local inputs = buffer;
    for (int i = 0; inputs != null && i < totals.length; i++) {
      if (firstPass) {
        reset(i);
      } else {
        if (!scan.inclusive) {
          restore(i);
        }
        consume(inputs, i);
        if (scan.inclusive) {
          restore(i);
        }
      }
    }
    copyPhase(scope, firstPass == scan.inclusive);
    for (int i = 0; inputs != null && firstPass && i < totals.length; i++) {
      inputs.load(code);
      position.load(code);
      loadBits(i);
      code.op(Opcodes.LASTORE);
      consume(inputs, i);
    }
  }

  private void copyPhase(Scope scope, boolean beforeDirective) {
    Level level = loop.levels.get(loop.levels.size() - 1);
    if (beforeDirective) {
      new Copier(scope, scan.before).fallOutAt(scan.marker).copy(loop.entry);
    } else {
      new Copier(scope, scan.after)
          .fallOutAt(level.header)
          .drop(level.increment)
          .copy(scan.marker + 1);
    }
  }

  /** Adds the buffer's next value to a running total. */
  private void consume(Local inputs, int variable) {
    code.push(Privates.operator(scanned.get(variable)));
    totals[variable].load(code);
    inputs.load(code);
    position.load(code);
    code.op(Opcodes.LALOAD);
    code.call(Link.REDUCTIONS, "combine");
    totals[variable].store(code);
    code.add(new IincInsnNode(position.slot, 1));
  }

  private Storage storage(int variable) {
    return privates.scope.storage(scanned.get(variable).variable);
  }

  private void loadBits(int variable) {
    storage(variable).load(code);
    Bits.pack(code, scanned.get(variable).type);
  }

  private void reset(int variable) {
    privates.pushIdentity(scanned.get(variable));
    storage(variable).store(code);
  }

  private void restore(int variable) {
    totals[variable].load(code);
    Bits.unpack(code, scanned.get(variable).type);
    storage(variable).store(code);
  }
}
