package omp.agent.scan;

import java.util.ArrayList;
import java.util.List;
import omp.ProcBind;
import omp.agent.flow.Expressions;
import omp.agent.flow.Insns;
import omp.agent.flow.MethodFlow;
import omp.agent.flow.Variable;
import omp.agent.model.ClauseKind;
import omp.agent.model.Directive;
import omp.agent.model.Leaf;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Reads the arguments of a marker call by data flow.
 *
 * <pre>
 * Omp.parallelFor(sum(total), dynamic(n / 8))
 *
 * iconst_2, anewarray Clause
 * dup, iconst_0, lload total, Long.valueOf, iconst_0, anewarray Object, Clause.sum, aastore
 * dup, iconst_1, [iload n, bipush 8, idiv, i2l], Clause.dynamic, aastore
 * Omp.parallelFor
 * </pre>
 *
 * All but the bracketed code and the calls is scaffolding, which the rewriter drops.
 */
final class ClauseReader {
  private final MethodFlow flow;
  private final Directive directive;
  private final int marker;
  private final Clauses clauses = new Clauses();

  private ClauseReader(MethodFlow flow, Directive directive, int marker) {
    this.flow = flow;
    this.directive = directive;
    this.marker = marker;
  }

  static Clauses read(MethodFlow flow, Directive directive, int marker) {
    ClauseReader reader = new ClauseReader(flow, directive, marker);
    reader.readMarker();
    return reader.clauses;
  }

  private void readMarker() {
    int first = flow.operand(marker, 0);
    if (directive.has(Leaf.SCAN)) {
      ClauseCall list = new ClauseCall(ClauseKind.REDUCTION, directive.marker(), true, marker);
      readList(list);
      clauses.calls.add(list);
    } else if (directive == Directive.CRITICAL && flow.operands(marker).length == 1) {
      if (!(Insns.constant(flow.insn(first)) instanceof String name)) {
        throw new Refused(
            marker,
            "the name of a critical block is not a constant",
            "pass a string literal, or use an OmpLock");
      }
      clauses.name = name;
      clauses.scaffolding.set(first);
    } else if (Insns.descriptor(flow.insn(marker)).startsWith("([Lomp/Clause;")) {
      for (int call : elements(first)) {
        readClause(call);
      }
      checkRivals(
          clauses.has(ClauseKind.GRAINSIZE) && clauses.has(ClauseKind.NUM_TASKS),
          "grainsize",
          "num_tasks");
      checkRivals(
          clauses.uses("nonmonotonic") && clauses.has(ClauseKind.ORDERED),
          "nonmonotonic",
          "ordered");
      checkRivals(
          clauses.has(ClauseKind.COPYPRIVATE) && clauses.has(ClauseKind.NOWAIT),
          "copyprivate",
          "nowait");
    }
  }

  /** The values in a varargs array. */
  private List<Integer> elements(int array) {
    if (flow.opcode(array) != Opcodes.ANEWARRAY
        || Expressions.integer(flow, flow.operand(array, 0)) == null) {
      throw notInline();
    }
    clauses.scaffolding.set(array);
    clauses.scaffolding.set(flow.operand(array, 0));
    List<Integer> elements = new ArrayList<>();
    for (int i = array + 1; i < marker; i++) {
      if (flow.opcode(i) == Opcodes.AASTORE && flow.operand(i, 0) == array) {
        int index = flow.operand(i, 1);
        if (index < 1 || flow.opcode(index - 1) != Opcodes.DUP) {
          throw notInline();
        }
        clauses.scaffolding.set(index - 1, index + 1);
        clauses.scaffolding.set(i);
        elements.add(flow.stored(i));
      }
    }
    return elements;
  }

  private Refused notInline() {
    return new Refused(
        marker,
        "a clause of '"
            + directive.spelling()
            + "' is not a call written inside the marker's parentheses",
        "write each clause in place, as in Omp.parallelFor(sum(total)), and choose with when(...)");
  }

  private MethodInsnNode clauseCall(int call) {
    if (flow.insn(call) instanceof MethodInsnNode method && method.owner.equals("omp/Clause")) {
      return method;
    }
    throw notInline();
  }

  private void readClause(int outer) {
    String outerName = clauseCall(outer).name;
    ClauseKind kind = ClauseKind.ofMethod(outerName);
    if (kind == null || !directive.takes(kind)) {
      throw new Refused(
          marker,
          "'"
              + directive.spelling()
              + "' does not take the clause '"
              + (kind == null ? outerName : kind.spelling())
              + "'",
          "remove the clause, or move it to a directive that takes it");
    }
    boolean wraps = clauseCall(outer).desc.startsWith("(Lomp/Clause;");
    int call = wraps ? flow.operand(outer, 0) : outer;
    MethodInsnNode method = clauseCall(call);
    if (wraps) {
      if (ClauseKind.ofMethod(method.name) != ClauseKind.REDUCTION
          || method.name.equals("inscan")) {
        throw new Refused(
            marker,
            outerName + "(...) holds no reduction",
            "write " + outerName + "(sum(x)) or the like");
      }
      clauses.scaffolding.set(outer);
    }
    ClauseCall clause = new ClauseCall(kind, method.name, outerName.equals("inscan"), call);
    Type[] parameters = Type.getArgumentTypes(method.desc);
    int next = 0;
    if (method.desc.startsWith("(Ljava/lang/Object;[")) {
      readList(clause);
      next = parameters.length;
    } else if (kind == ClauseKind.LINEAR || method.desc.startsWith("(Ljava/lang/Object;")) {
      readItem(clause, flow.operand(call, next++));
    } else if (parameters.length == 1 && readConstant(kind, flow.operand(call, 0))) {
      next++;
    }
    for (; next < parameters.length; next++) {
      clause.arguments.add(new Argument(parameters[next], flow.operand(call, next)));
    }
    checkCount(clause);
    checkNotRepeated(clause);
    clauses.calls.add(clause);
  }

  private void checkCount(ClauseCall clause) {
    boolean counts =
        switch (clause.kind) {
          case NUM_THREADS,
              NUM_TEAMS,
              THREAD_LIMIT,
              SCHEDULE,
              DIST_SCHEDULE,
              GRAINSIZE,
              NUM_TASKS ->
              !clause.arguments.isEmpty();
          default -> false;
        };
    Long count = counts ? Expressions.integer(flow, clause.arguments.get(0).value) : null;
    if (count != null && count < 1) {
      throw new Refused(
          marker,
          "the number in '" + clause.kind.spelling() + "' is " + count + ", which is not positive",
          "give a number of 1 or more");
    }
  }

  private void checkRivals(boolean both, String first, String second) {
    if (both) {
      throw new Refused(
          marker, "'" + first + "' and '" + second + "' exclude each other", "keep one of them");
    }
  }

  private void checkNotRepeated(ClauseCall clause) {
    for (ClauseCall earlier : clauses.calls) {
      boolean sameRole =
          earlier.method.endsWith("monotonic") == clause.method.endsWith("monotonic");
      if (earlier.kind == clause.kind
          && sameRole
          && clause.kind != ClauseKind.LINEAR
          && !takesList(clause)) {
        throw new Refused(
            marker,
            "the clause '" + clause.kind.spelling() + "' is given twice",
            "keep one of them");
      }
    }
  }

  private boolean takesList(ClauseCall clause) {
    return Insns.descriptor(flow.insn(clause.call)).startsWith("(Ljava/lang/Object;");
  }

  /** Reads the argument of a clause that takes a constant; false for any other clause. */
  private boolean readConstant(ClauseKind kind, int value) {
    switch (kind) {
      case COLLAPSE -> clauses.collapse = positive(kind, value);
      case ORDERED -> clauses.doacross = positive(kind, value);
      case SAFELEN -> clauses.safelen = positive(kind, value);
      case SIMDLEN -> clauses.simdlen = positive(kind, value);
      case PROC_BIND -> {
        if (!(flow.insn(value) instanceof FieldInsnNode field)
            || !field.owner.equals("omp/ProcBind")) {
          throw new Refused(
              marker,
              "the argument of 'proc_bind' is not a constant",
              "write ProcBind.CLOSE, ProcBind.SPREAD or ProcBind.PRIMARY");
        }
        clauses.procBind = ProcBind.valueOf(field.name).ordinal();
      }
      default -> {
        return false;
      }
    }
    clauses.scaffolding.set(value);
    return true;
  }

  private int positive(ClauseKind kind, int value) {
    Long number = Expressions.integer(flow, value);
    if (number == null || number < 1) {
      throw new Refused(
          marker,
          "the argument of '" + kind.spelling() + "' is not a positive constant",
          "write a literal or a constant, such as " + kind.spelling() + "(2)");
    }
    return number.intValue();
  }

  private void readList(ClauseCall clause) {
    readItem(clause, flow.operand(clause.call, 0));
    for (int element : elements(flow.operand(clause.call, 1))) {
      readItem(clause, element);
    }
  }

  private void readItem(ClauseCall clause, int value) {
    Type boxed = Insns.boxes(flow.insn(value));
    boolean converted = boxed != null || flow.opcode(value) == Opcodes.I2L;
    int access = converted ? flow.operand(value, 0) : value;
    if (converted) {
      clauses.scaffolding.set(value);
    }
    AbstractInsnNode insn = flow.insn(access);
    Variable variable = flow.variable(access);
    boolean harmless =
        clause.kind == ClauseKind.SHARED
            || clause.kind == ClauseKind.FIRSTPRIVATE
            || clause.kind == ClauseKind.PRIVATE
            || clause.kind == ClauseKind.DEPEND;
    if (harmless && Insns.constant(insn) != null) {
      // The compiler has replaced a constant variable by its value; nothing can write it.
      clauses.scaffolding.set(access);
      if (clause.kind == ClauseKind.DEPEND) {
        clause.items.add(new Item(access, null, boxed != null ? boxed : Insns.OBJECT, List.of()));
      }
    } else if (clause.kind == ClauseKind.DEPEND && !Insns.loadsLocal(insn)) {
      readDependence(clause, access, boxed);
    } else if (variable == null) {
      throw new Refused(
          marker,
          "the clause '" + clause.kind.spelling() + "' lists something that is not a variable",
          "name a local, a parameter or a field");
    } else {
      clauses.scaffolding.or(Expressions.tree(flow, access));
      Type type = variable.isLocal() ? flow.result(access).asType() : variable.type;
      clause.items.add(new Item(access, variable, boxed != null ? boxed : type, List.of()));
    }
  }

  /** Keeps the code that computes an address, and drops the read of what is there. */
  private void readDependence(ClauseCall clause, int access, @Nullable Type boxed) {
    List<Argument> address = new ArrayList<>();
    if (Insns.loadsHeap(flow.insn(access))) {
      clauses.scaffolding.set(access);
      int[] operands = flow.operands(access);
      for (int i = 0; i < operands.length; i++) {
        Type type = flow.before(access).getStack(flow.depth(access) - operands.length + i).asType();
        address.add(new Argument(type, operands[i]));
      }
    } else if (boxed == null) {
      address.add(new Argument(Insns.OBJECT, access));
    } else {
      throw new Refused(
          marker,
          "'depend' lists a computed number, which has no location",
          "name a variable, a field, an array element or an object");
    }
    clause.arguments.addAll(address);
    clause.items.add(new Item(access, null, boxed != null ? boxed : Insns.OBJECT, address));
  }
}
