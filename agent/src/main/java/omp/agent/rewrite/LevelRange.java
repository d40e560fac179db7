package omp.agent.rewrite;

import java.util.BitSet;
import java.util.List;
import omp.agent.flow.Comparison;
import omp.agent.flow.Expressions;
import omp.agent.flow.Graph;
import omp.agent.flow.MethodFlow;
import omp.agent.scan.Level;
import omp.internal.link.Trips;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/** The first value, step and trip count of one loop, as longs that a scope holds. */
final class LevelRange {
  private final Level level;

  LevelRange(Level level) {
    this.level = level;
  }

  private Object key(String part) {
    return List.of(level, part);
  }

  Local first(Scope scope) {
    return scope.value(key("first"));
  }

  Storage step(Scope scope) {
    return level.step != null ? Constant.ofLong(level.step) : scope.value(key("step"));
  }

  Local trips(Scope scope) {
    return scope.value(key("trips"));
  }

  /** Binds the three values, all 0, so that they exist on paths that never evaluate them. */
  void declare(Scope scope) {
    scope.bind(key("first"), scope.code.keepLong(0));
    scope.bind(key("trips"), scope.code.keepLong(0));
    if (level.step == null) {
      scope.bind(key("step"), scope.code.keepLong(0));
    } else if (level.iterates()) {
      scope.bind(key("elements"), scope.code.keepZero(Link.LOOPS.result("elements")));
    }
  }

  /** Runs the loop's own initialiser, bound and step, once each, into the declared values. */
  void evaluate(Scope scope) {
    Code code = scope.code;
    Scope header = scope.child();
    Local counter = code.temporary(level.counter.type);
    header.bind(level.counter, counter);
    Copier init = new Copier(header, level.init).fallOutAt(level.header);
    if (level.iterates()) {
      listElements(scope, init);
      return;
    }
    keepInitialValue(scope, counter);
    init.copy(level.initEntry);
    counter.load(code);
    Bits.pack(code, level.type);
    first(scope).store(code);
    Storage bound = evaluateBound(header);
    if (level.step == null) {
      evaluateStep(scope, header, counter);
    }
    countTrips(scope, bound);
  }

  private void listElements(Scope scope, Copier init) {
    Code code = scope.code;
    Local elements = scope.value(key("elements"));
    Step list =
        new Step() {
          @Override
          public void emit(Scope header, int index) {
            code.call(Link.LOOPS, "elements");
            elements.store(code);
            code.op(Opcodes.ACONST_NULL);
          }
        };
    init.replace(level.iteratorCall, list).copy(level.initEntry);
    elements.load(code);
    code.add(new MethodInsnNode(Opcodes.INVOKEINTERFACE, "java/util/List", "size", "()I", true));
    code.op(Opcodes.I2L);
    trips(scope).store(code);
  }

  /** A loop such as {@code for (; i < n; i++)} starts from what its counter holds. */
  private void keepInitialValue(Scope scope, Local counter) {
    if (readsOldValue(scope.flow)) {
      counter.set(scope.code, scope.storage(level.counter));
    }
  }

  /** Whether the initialiser or the first test may see what the counter held before the loop. */
  private boolean readsOldValue(MethodFlow flow) {
    BitSet start = Graph.range(level.header, level.compare);
    start.or(level.init);
    return flow.writers(level.counter, level.init).isEmpty()
        || flow.readsBeforeWrite(level.counter, level.initEntry, start, new BitSet());
  }

  private Storage evaluateBound(Scope header) {
    Code code = header.code;
    new Copier(header, Graph.range(level.header, level.compare))
        .fallOutAt(level.compare)
        .copy(level.header);
    if (level.bound == Comparison.ZERO || !level.counterFirst) {
      code.pop(level.boundType);
    }
    if (level.bound == Comparison.ZERO) {
      return Constant.ofLong(0);
    }
    switch (level.boundType.getSort()) {
      case Type.INT -> code.op(Opcodes.I2L);
      case Type.FLOAT -> code.op(Opcodes.F2D);
      default -> {}
    }
    Local bound = code.keep(isFloating() ? Type.DOUBLE_TYPE : Type.LONG_TYPE);
    if (level.counterFirst) {
      code.pop(level.boundType);
    }
    return bound;
  }

  private boolean isFloating() {
    return level.boundType.getSort() == Type.FLOAT || level.boundType.getSort() == Type.DOUBLE;
  }

  /** The step is what the increment makes of 0. */
  private void evaluateStep(Scope scope, Scope header, Local counter) {
    Code code = scope.code;
    code.pushZero(counter.type);
    counter.store(code);
    int start = level.increment.nextSetBit(0);
    new Copier(header, Graph.range(start, level.stepped + 1))
        .fallOutAt(level.stepped + 1)
        .copy(start);
    Bits.pack(code, scope.flow.result(level.stepped).asType());
    step(scope).store(code);
  }

  private void countTrips(Scope scope, Storage bound) {
    Code code = scope.code;
    Constant test =
        Constant.of(
            switch (level.relation) {
              case LT -> Trips.LT;
              case LE -> Trips.LE;
              case GT -> Trips.GT;
              case GE -> Trips.GE;
              default -> Trips.NE;
            });
    if (isFloating()) {
      code.call(
          Link.TRIPS,
          "countFloating",
          first(scope),
          bound,
          step(scope),
          test,
          Constant.of(level.boundType.getSort() == Type.FLOAT));
    } else {
      code.call(Link.TRIPS, "count", first(scope), bound, step(scope), test);
    }
    trips(scope).store(code);
    if (level.type.getSort() != Type.LONG && !level.type.equals(level.boundType)) {
      int highest =
          switch (level.type.getSort()) {
            case Type.BYTE -> Byte.MAX_VALUE;
            case Type.SHORT -> Short.MAX_VALUE;
            case Type.CHAR -> Character.MAX_VALUE;
            default -> Integer.MAX_VALUE;
          };
      int lowest = level.type.getSort() == Type.CHAR ? 0 : ~highest;
      code.call(
          Link.COUNTERS,
          "checkFits",
          first(scope),
          step(scope),
          trips(scope),
          Constant.of(lowest),
          Constant.of(highest));
    }
  }

  /** Pushes, as a long, the counter's value after this many trips. */
  void pushValue(Scope scope, Storage trip) {
    Code code = scope.code;
    first(scope).load(code);
    trip.load(code);
    if (level.step == null || level.step != 1) {
      step(scope).load(code);
      code.op(Opcodes.LMUL);
    }
    code.op(Opcodes.LADD);
  }

  /** Gives the scope a counter of its own; for an {@code Iterable}, the position of an element. */
  Local bindCounter(Scope scope) {
    Local counter = scope.code.temporary(level.type);
    scope.bind(level.iterates() ? key("position") : level.counter, counter);
    return counter;
  }

  /** Sets a counter to its value after this many trips. */
  void setCounter(Scope scope, Local counter, Storage trip) {
    pushValue(scope, trip);
    Bits.narrow(scope.code, level.type);
    counter.store(scope.code);
  }

  /**
   * Clears the sign bit of a counter that cannot have it. C2 sees that fact in the serial loop, and
   * needs it to make {@code i / 2} or {@code i % 7} as cheap.
   */
  void showSign(Scope scope, Local counter) {
    if (!isNeverNegative(scope.flow)) {
      return;
    }
    boolean isLong = level.type.getSort() == Type.LONG;
    counter.load(scope.code);
    (isLong ? Constant.ofLong(Long.MAX_VALUE) : Constant.of(Integer.MAX_VALUE)).load(scope.code);
    scope.code.op(isLong ? Opcodes.LAND : Opcodes.IAND);
    counter.store(scope.code);
  }

  /** Whether the counter goes up from a constant of 0 or more. It never wraps round. */
  private boolean isNeverNegative(MethodFlow flow) {
    BitSet stores = flow.writers(level.counter, level.init);
    if (level.iterates() || level.step == null || level.step <= 0 || stores.cardinality() != 1) {
      return false;
    }
    int store = stores.nextSetBit(0);
    Long first =
        flow.opcode(store) == Opcodes.IINC ? null : Expressions.integer(flow, flow.stored(store));
    return first != null && first >= 0 && !readsOldValue(flow);
  }

  /** What stands for {@code next()}: the element at the current position. */
  Step nextElement() {
    return new Step() {
      @Override
      public void emit(Scope scope, int index) {
        scope.value(key("elements")).load(scope.code);
        scope.value(key("position")).load(scope.code);
        scope.code.add(
            new MethodInsnNode(
                Opcodes.INVOKEINTERFACE, "java/util/List", "get", "(I)Ljava/lang/Object;", true));
        scope.code.cast(scope.flow.result(index).asType());
      }
    };
  }
}
