package omp.agent.rewrite;

import java.util.LinkedHashMap;
import java.util.Map;
import omp.agent.flow.Comparison.Relation;
import omp.agent.flow.Insns;
import omp.agent.scan.Construct;
import omp.agent.scan.Level;
import omp.agent.sharing.Plan;
import omp.agent.sharing.Sharing;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.LabelNode;

/**
 * The innermost loop over one piece of a slice, in a form that the JIT knows as a counted loop.
 *
 * <pre>
 * for (i = first; i &lt; stop; i += step) body;
 * </pre>
 *
 * Where {@code stop} may overflow an int, the test comes last, and the last iteration becomes a
 * piece of its own, in which the counter wraps round to exactly {@code stop}. Other counters test
 * with {@code !=}.
 *
 * <p>Such a do-while is the second choice. C2 forgets the counter's sign in it, and on JDK 17
 * leaves the range checks of a loop inside, which makes that three times slower. So round a body
 * with loops, a count of trips is tested first instead.
 */
final class InnerLoop {
  /** Emits one iteration, and falls out at its end. */
  static class Body {
    final Construct loop;

    Body(Construct loop) {
      this.loop = loop;
    }

    /** Whether iterations may run in vector lanes. */
    boolean suitsLanes(Plan plan) {
      return SimdRun.suits(plan);
    }

    void emit(Scope scope) {
      Copier.copyBody(scope, loop);
    }
  }

  private final Scope scope;
  private final Code code;
  private final Plan plan;
  private final Level level;
  private final LevelRange range;
  private final Body body;

  /** The step if it is a constant that fits an int, else 0. */
  private final int stride;

  /** Whether the stop is the bound at most, and so cannot overflow. */
  private final boolean stopFits;

  InnerLoop(Scope outer, Plan plan, LevelRange range, Body body) {
    this.plan = plan;
    this.range = range;
    this.body = body;
    scope = outer.child();
    code = scope.code;
    level = plan.construct.levels.get(plan.construct.levels.size() - 1);
    stride = level.step != null && level.step == level.step.intValue() ? level.step.intValue() : 0;
    boolean strict = level.relation != Relation.LE && level.relation != Relation.GE;
    stopFits = Math.abs(stride) == 1 && strict && level.type.equals(level.boundType);
  }

  private boolean isSimdShaped() {
    return body.suitsLanes(plan)
        && level.type.getSort() == Type.INT
        && stride == 1
        && !level.iterates();
  }

  /** Whether a piece may end before both its row and its slice do. */
  boolean mayStopEarly() {
    return level.type.getSort() == Type.INT && stride != 0 && !stopFits && !isSimdShaped();
  }

  /** Runs from the slice's start, {@code offset} into a row, and moves the start past the piece. */
  void emit(Slices slices, Local offset, @Nullable Local rowLength) {
    Local count = pieceLength(slices, offset, rowLength);
    Local counter = range.bindCounter(scope);
    range.setCounter(scope, counter, offset);
    range.showSign(scope, counter);
    Local stop = stop(offset, count);
    Map<Sharing, Local> linear = new LinkedHashMap<>();
    for (Sharing sharing : plan.variables.values()) {
      if (sharing.kind == Sharing.Kind.LINEAR) {
        scope.value(sharing).load(code);
        slices.from.load(code);
        linearStep(sharing).load(code);
        code.op(Opcodes.LMUL);
        code.op(Opcodes.LADD);
        linear.put(sharing, code.keep(Type.LONG_TYPE));
      }
    }
    slices.from.add(code, count);
    emitLoop(counter, stop, count, linear);
  }

  private Storage linearStep(Sharing sharing) {
    return sharing.step == null ? Constant.ofLong(1) : scope.value(sharing.step);
  }

  private Local pieceLength(Slices slices, Local offset, @Nullable Local rowLength) {
    slices.to.load(code);
    slices.from.load(code);
    code.op(Opcodes.LSUB);
    if (rowLength != null) {
      rowLength.load(code);
      offset.load(code);
      code.op(Opcodes.LSUB);
      code.callStatic("java/lang/Math", "min", "(JJ)J");
    }
    return code.keep(Type.LONG_TYPE);
  }

  private Local stop(Local offset, Local count) {
    offset.load(code);
    Local end = code.keep(Type.LONG_TYPE);
    end.add(code, count);
    if (mayStopEarly()) {
      LabelNode fits = new LabelNode();
      range.pushValue(scope, end);
      code.op(Opcodes.DUP2);
      code.op(Opcodes.L2I);
      code.op(Opcodes.I2L);
      code.op(Opcodes.LCMP);
      code.jump(Opcodes.IFEQ, fits);
      code.jumpIf(count, Opcodes.IFEQ, Constant.ofLong(1), fits);
      count.add(code, Constant.ofLong(-1));
      end.add(code, Constant.ofLong(-1));
      code.place(fits);
    }
    Local stop = code.temporary(level.type);
    range.setCounter(scope, stop, end);
    return stop;
  }

  private void emitLoop(Local counter, Local stop, Local count, Map<Sharing, Local> linear) {
    SimdRun run = new SimdRun(scope, plan);
    boolean lanes = body.suitsLanes(plan);
    boolean testsFirst = lanes ? isSimdShaped() : stopFits;
    // A counter may wrap round to its stop before it starts, which a count of trips cannot.
    boolean countsDown =
        !lanes && !stopFits && !scope.flow.cycles.within(plan.construct.body).isEmpty();
    LabelNode head = new LabelNode();
    code.declaredAt.put(head, level.header);
    code.declaredAt.put(run.exit, level.header);
    Storage step = stride == 0 ? narrowStep() : null;
    code.place(run.start);
    code.place(head);
    if (testsFirst) {
      test(counter, stop, run.exit, false);
    } else if (countsDown) {
      code.jumpIf(count, Opcodes.IFLE, Constant.ofLong(0), run.exit);
      count.add(code, Constant.ofLong(-1));
    }
    code.place(run.body);
    for (Map.Entry<Sharing, Local> variable : linear.entrySet()) {
      variable.getValue().load(code);
      Bits.narrow(code, variable.getKey().type);
      scope.storage(variable.getKey().variable).store(code);
      variable.getValue().add(code, linearStep(variable.getKey()));
    }
    body.emit(scope);
    code.place(run.next);
    code.at(level.iterates() ? level.header : level.increment.nextSetBit(0), scope);
    advance(counter, step);
    if (testsFirst || countsDown) {
      code.jump(Opcodes.GOTO, head);
    } else if (lanes) {
      test(counter, stop, run.exit, false);
      code.jump(Opcodes.GOTO, head);
    } else {
      test(counter, stop, head, true);
    }
    code.place(run.exit);
    scope.atMarker();
    if (lanes) {
      run.register(testsFirst ? counter : null, stop, linear.values());
    }
  }

  private Local narrowStep() {
    range.step(scope).load(code);
    Bits.unpack(code, level.type);
    return code.keep(Insns.stackType(level.type));
  }

  private void advance(Local counter, @Nullable Storage step) {
    boolean isLong = level.type.getSort() == Type.LONG;
    if (step == null && level.type.getSort() == Type.INT && stride == (short) stride) {
      code.add(new IincInsnNode(counter.slot, stride));
      return;
    }
    counter.load(code);
    (step != null ? step : isLong ? Constant.ofLong(stride) : Constant.of(stride)).load(code);
    code.op(isLong ? Opcodes.LADD : Opcodes.IADD);
    Bits.wrap(code, level.type);
    counter.store(code);
  }

  /** Jumps if the loop goes on, or else if it ends. */
  private void test(Local counter, Local stop, LabelNode target, boolean goesOn) {
    boolean isLong = level.type.getSort() == Type.LONG;
    int opcode =
        !stopFits && !mayStopEarly() ? Opcodes.IFNE : stride > 0 ? Opcodes.IFLT : Opcodes.IFGT;
    // Each of the six tests is the negation of its neighbour.
    opcode = goesOn ? opcode : Opcodes.IFEQ + ((opcode - Opcodes.IFEQ) ^ 1);
    counter.load(code);
    stop.load(code);
    if (isLong) {
      code.op(Opcodes.LCMP);
    }
    code.jump(isLong ? opcode : opcode + Opcodes.IF_ICMPEQ - Opcodes.IFEQ, target);
  }
}
