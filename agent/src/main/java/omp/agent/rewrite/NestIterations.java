package omp.agent.rewrite;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import omp.agent.scan.Construct;
import omp.agent.scan.Level;
import omp.agent.sharing.Plan;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.LabelNode;

/**
 * The iterations of a loop nest, numbered in serial order. A slice is cut into pieces that each lie
 * in one row, a run of the innermost loop. In a rectangular nest a division finds the row. In any
 * other, each thread walks the outer loops itself, and runs the pieces as it passes them.
 */
final class NestIterations implements Iterations {
  private final Plan plan;
  private final List<Level> levels;
  private final List<LevelRange> ranges = new ArrayList<>();
  private final int innermost;
  private final boolean rectangular;

  /** The serial last values of the counters that later code reads. */
  private final Map<Level, Local> lastValues = new LinkedHashMap<>();

  /** What is emitted for one iteration. */
  InnerLoop.Body body;

  NestIterations(Plan plan) {
    this.plan = plan;
    levels = plan.construct.levels;
    innermost = levels.size() - 1;
    boolean varies = false;
    for (Level level : levels) {
      ranges.add(new LevelRange(level));
      varies |= level.varies;
    }
    rectangular = !varies;
    body = new InnerLoop.Body(plan.construct);
  }

  @Override
  public Local count(Scope scope) {
    Code code = scope.code;
    Construct loop = plan.construct;
    for (int l = 0; l <= innermost; l++) {
      Level level = levels.get(l);
      ranges.get(l).declare(scope);
      if (!level.iterates()
          && scope.flow.isAssigned(level.counter, loop.exits.get(0).resume)
          && plan.isUsedAfter(level.counter)) {
        // An inner loop that never starts leaves its counter as it was.
        (l == 0 ? Constant.ofLong(0) : scope.storage(level.counter)).load(code);
        Bits.pack(code, l == 0 ? Type.LONG_TYPE : level.type);
        lastValues.put(level, code.keep(Type.LONG_TYPE));
      }
    }
    LabelNode empty = innermost == 0 ? null : scope.label();
    for (int l = 0; l <= innermost; l++) {
      if (!levels.get(l).varies) {
        evaluate(scope, l, true);
        if (empty != null) {
          code.jumpIf(ranges.get(l).trips(scope), Opcodes.IFEQ, Constant.ofLong(0), empty);
        }
      }
    }
    if (empty != null) {
      code.place(empty);
    }
    if (rectangular) {
      return product(scope, 0);
    }
    Local total = code.keepLong(0);
    walk(scope.child(), 0, total, null, new LabelNode());
    return total;
  }

  private void evaluate(Scope scope, int l, boolean notesLast) {
    LevelRange range = ranges.get(l);
    range.evaluate(scope);
    Local last = notesLast ? lastValues.get(levels.get(l)) : null;
    if (last != null) {
      range.pushValue(scope, range.trips(scope));
      last.store(scope.code);
    }
  }

  /** The number of iterations of a rectangular nest from this level inward. */
  Local product(Scope scope, int outermost) {
    Code code = scope.code;
    if (outermost == innermost) {
      return ranges.get(innermost).trips(scope);
    }
    code.pushLong(1);
    for (int l = outermost; l <= innermost; l++) {
      ranges.get(l).trips(scope).load(code);
      code.callStatic("java/lang/Math", "multiplyExact", "(JJ)J");
    }
    return code.keep(Type.LONG_TYPE);
  }

  /** Tells the runtime the shape of a doacross nest. */
  void describe(Scope scope, Local loop) {
    for (int l = 0; l <= innermost; l++) {
      LevelRange range = ranges.get(l);
      scope.code.call(
          Link.LOOPS,
          "dimension",
          loop,
          Constant.of(l),
          range.first(scope),
          range.step(scope),
          range.trips(scope));
    }
  }

  @Override
  public void run(Scope outer, Slices slices) {
    Scope scope = outer.child();
    Code code = scope.code;
    LabelNode done = scope.label();
    if (rectangular) {
      LabelNode piece = code.place(scope.label());
      slices.refill(scope, done);
      Local offset = seekRow(scope, slices.from);
      InnerLoop inner = new InnerLoop(scope, plan, ranges.get(innermost), body);
      inner.emit(slices, offset, innermost == 0 ? null : ranges.get(innermost).trips(scope));
      if (!slices.isWhole() || innermost > 0 || inner.mayStopEarly()) {
        code.jump(Opcodes.GOTO, piece);
      }
    } else {
      walk(scope, 0, code.keepLong(0), slices, done);
    }
    code.place(done);
  }

  /** Sets the outer counters for an iteration, and returns its place in its row. */
  private Local seekRow(Scope scope, Local iteration) {
    Code code = scope.code;
    Local rest = iteration;
    Local offset = iteration;
    for (int l = innermost; l > 0; l--) {
      Local trips = ranges.get(l).trips(scope);
      Local trip = compute(code, rest, trips, Opcodes.LREM);
      rest = compute(code, rest, trips, Opcodes.LDIV);
      if (l == innermost) {
        offset = trip;
      } else {
        ranges.get(l).setCounter(scope, ranges.get(l).bindCounter(scope), trip);
      }
    }
    if (innermost > 0) {
      ranges.get(0).setCounter(scope, ranges.get(0).bindCounter(scope), rest);
    }
    return offset;
  }

  private static Local compute(Code code, Local left, Local right, int opcode) {
    left.load(code);
    right.load(code);
    code.op(opcode);
    return code.keep(Type.LONG_TYPE);
  }

  /**
   * Runs the loops from one level inward, but for the innermost, and adds each row's length to
   * {@code passed}. With slices, it runs the pieces of them that lie in the row first.
   */
  private void walk(Scope scope, int l, Local passed, @Nullable Slices slices, LabelNode done) {
    Code code = scope.code;
    LevelRange range = ranges.get(l);
    if (levels.get(l).varies) {
      range.declare(scope);
      evaluate(scope, l, slices == null);
    }
    if (l == innermost) {
      if (slices != null) {
        runRow(scope, passed, slices, done);
      }
      passed.add(code, range.trips(scope));
      return;
    }
    Local trip = code.keepLong(0);
    LabelNode end = scope.label();
    LabelNode next = code.place(scope.label());
    code.jumpIf(trip, Opcodes.IFGE, range.trips(scope), end);
    range.setCounter(scope, range.bindCounter(scope), trip);
    walk(scope.child(), l + 1, passed, slices, done);
    trip.add(code, Constant.ofLong(1));
    code.jump(Opcodes.GOTO, next);
    code.place(end);
  }

  private void runRow(Scope scope, Local rowStart, Slices slices, LabelNode done) {
    Code code = scope.code;
    Local length = ranges.get(innermost).trips(scope);
    LabelNode passed = new LabelNode();
    LabelNode piece = code.place(new LabelNode());
    slices.refill(scope, done);
    Local offset = compute(code, slices.from, rowStart, Opcodes.LSUB);
    code.jumpIf(offset, Opcodes.IFGE, length, passed);
    new InnerLoop(scope, plan, ranges.get(innermost), body).emit(slices, offset, length);
    code.jump(Opcodes.GOTO, piece);
    code.place(passed);
  }

  @Override
  public void finish(Scope scope) {
    for (Map.Entry<Level, Local> last : lastValues.entrySet()) {
      last.getValue().load(scope.code);
      Bits.narrow(scope.code, last.getKey().type);
      scope.storage(last.getKey().counter).store(scope.code);
    }
  }
}
