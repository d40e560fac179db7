package omp.agent.sharing;

import java.util.Objects;
import omp.agent.flow.Insns;
import omp.agent.flow.Variable;
import omp.agent.model.ClauseKind;
import omp.agent.model.Leaf;
import omp.agent.scan.Classes;
import omp.agent.scan.ClauseCall;
import omp.agent.scan.Construct;
import omp.agent.scan.Item;
import omp.agent.scan.Refused;
import omp.agent.sharing.Sharing.Copy;
import omp.agent.sharing.Sharing.Kind;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;

/** Checks the variables that clauses name, and enters them in the plan. */
final class NamedVariables {
  private final Plan plan;
  private final Construct construct;
  private final Classes classes;

  private NamedVariables(Plan plan, Classes classes) {
    this.plan = plan;
    this.classes = classes;
    construct = plan.construct;
  }

  static void read(Plan plan, Classes classes) {
    Construct construct = plan.construct;
    if (construct.is(Leaf.SCAN) || construct.is(Leaf.TASKGROUP)) {
      // Their lists only refer to what the loop, or each task, does with the variables.
      return;
    }
    NamedVariables reader = new NamedVariables(plan, classes);
    for (ClauseCall clause : construct.clauses.calls) {
      for (Item item : clause.items) {
        if (clause.kind != ClauseKind.DEPEND) {
          reader.read(clause, item, Objects.requireNonNull(item.variable));
        }
      }
    }
  }

  /** Whether the construct assigns the outer variable because a clause of it says so. */
  static boolean assigns(Construct construct, Variable variable, Type type) {
    for (ClauseCall clause : construct.clauses.calls) {
      boolean handsBack =
          switch (clause.kind) {
            case LASTPRIVATE, LINEAR -> true;
            case REDUCTION, TASK_REDUCTION, IN_REDUCTION ->
                type.getSort() != Type.ARRAY || Reduction.of(clause).declared != null;
            default -> false;
          };
      if (handsBack && construct.clauses.names(clause.kind, variable)) {
        return true;
      }
    }
    return false;
  }

  private Refused refuse(String reason, String fix) {
    return new Refused(construct.marker, reason, fix);
  }

  private void read(ClauseCall clause, Item item, Variable variable) {
    String name = plan.flow.nameOf(variable, item.access);
    FieldInsnNode field = variable.field;
    boolean threadPrivate = field != null && classes.isThreadPrivate(field);
    if (clause.kind == ClauseKind.COPYPRIVATE) {
      return;
    } else if (threadPrivate != (clause.kind == ClauseKind.COPYIN)) {
      throw threadPrivate
          ? refuse(
              "'"
                  + name
                  + "' is threadprivate, and cannot be named in '"
                  + clause.kind.spelling()
                  + "'",
              "remove it from the clause")
          : refuse(
              "'copyin' names '" + name + "', which is not threadprivate",
              "use firstprivate(" + name + ")");
    } else if (construct.counts(variable)) {
      if (clause.kind == ClauseKind.REDUCTION) {
        throw refuse(
            "the loop variable '" + name + "' cannot be a reduction variable",
            "remove it from the clause");
      }
    } else if (!threadPrivate) {
      Type type = Insns.isReference(item.type) ? construct.typeOf(variable) : item.type;
      enter(clause, variable, type, name);
    }
  }

  private void enter(ClauseCall clause, Variable variable, Type type, String name) {
    Kind kind =
        switch (clause.kind) {
          case SHARED -> Kind.SHARED;
          case PRIVATE, FIRSTPRIVATE, LASTPRIVATE -> Kind.PRIVATE;
          case LINEAR -> Kind.LINEAR;
          default -> Kind.REDUCTION;
        };
    Sharing sharing = plan.variables.get(variable);
    if (sharing == null) {
      sharing = new Sharing(variable, type, name, kind, "named in " + clause.kind.spelling());
      sharing.named = true;
      plan.add(sharing);
    } else if (sharing.kind != kind
        || kind == Kind.REDUCTION
        || kind == Kind.LINEAR
        || isPrivateAndMore(variable)) {
      throw refuse(
          "'" + name + "' is named in more than one sharing clause",
          "name it once; only firstprivate and lastprivate go together");
    }
    switch (kind) {
      case PRIVATE -> readPrivate(clause, sharing);
      case REDUCTION -> readReduction(clause, sharing);
      case LINEAR -> {
        sharing.keepsLast = true;
        sharing.step = clause.arguments.isEmpty() ? null : clause.arguments.get(0);
      }
      case SHARED -> {}
    }
    if (sharing.isResult() && construct.clauses.has(ClauseKind.NOGROUP)) {
      throw refuse(
          "with 'nogroup', nothing waits for the value of '" + name + "'", "drop 'nogroup'");
    }
    if (kind != Kind.SHARED && variable.field != null && !construct.isSerialLoop()) {
      checkCallees(variable.field, sharing);
    }
  }

  private boolean isPrivateAndMore(Variable variable) {
    return construct.clauses.names(ClauseKind.PRIVATE, variable)
        && (construct.clauses.names(ClauseKind.FIRSTPRIVATE, variable)
            || construct.clauses.names(ClauseKind.LASTPRIVATE, variable));
  }

  private void readPrivate(ClauseCall clause, Sharing sharing) {
    FieldInsnNode field = sharing.variable.field;
    if (clause.kind == ClauseKind.LASTPRIVATE) {
      if (field != null && classes.isFinal(field)) {
        throw refuse(
            "'" + sharing.name + "' is final, and cannot take the last value",
            "use private(" + sharing.name + "), or a variable that can be assigned");
      }
      sharing.keepsLast = true;
    }
    if (!Insns.isReference(sharing.type) || !plan.readsOuterValue(sharing.variable)) {
      return;
    }
    // A task's firstprivate often names a node of a list or tree, which is meant as a pointer.
    sharing.copy =
        construct.makesTasks() && clause.kind == ClauseKind.FIRSTPRIVATE
            ? Copy.COPY_IF_POSSIBLE
            : Copy.COPY;
    if (sharing.copy == Copy.COPY && classes.cannotBeCopied(sharing.type.getInternalName())) {
      String type = sharing.type.getClassName();
      throw refuse(
          "each thread needs its own '"
              + sharing.name
              + "', but "
              + type
              + " has no copy constructor and no clone()",
          "give "
              + type
              + " one of them, make the object inside the construct, or write shared("
              + sharing.name
              + ")");
    }
  }

  private void readReduction(ClauseCall clause, Sharing sharing) {
    Reduction reduction = Reduction.of(clause);
    if (!reduction.suits(sharing.type)) {
      throw refuse(
          "the reduction operator '"
              + reduction.symbol()
              + "' does not suit '"
              + sharing.name
              + "', whose type is "
              + sharing.type.getClassName(),
          "choose an operator of that type, or define one with 'declare reduction'");
    }
    sharing.reduction = reduction;
    sharing.inscan = clause.inscan;
  }

  /** A called method would use the field itself, and so miss the copy that the thread works on. */
  private void checkCallees(FieldInsnNode field, Sharing sharing) {
    String user =
        Callees.of(construct, classes)
            .userOf(
                field,
                sharing.kind == Kind.REDUCTION
                    || sharing.written
                    || sharing.copy != Copy.SAME_OBJECT);
    if (user != null) {
      throw refuse(
          "the method '"
              + user
              + "' uses the field '"
              + sharing.name
              + "' itself, not this thread's copy",
          "pass the value to it as an argument, and take back its result");
    }
  }
}
