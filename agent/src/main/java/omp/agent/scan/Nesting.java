package omp.agent.scan;

import java.util.BitSet;
import omp.agent.flow.Expressions;
import omp.agent.model.ClauseKind;
import omp.agent.model.Directive;
import omp.agent.model.Leaf;
import org.jspecify.annotations.Nullable;

/** OpenMP's rules on which construct may stand inside which, as far as one method shows. */
public final class Nesting {
  private Nesting() {}

  /** Refuses the construct if it stands where it would hang or mean nothing. */
  public static void check(Construct inner) {
    Construct parent = inner.parent;
    while (parent != null && parent.is(Leaf.TASKGROUP)) {
      parent = parent.parent;
    }
    if (parent != null && parent.is(Leaf.ATOMIC)) {
      throw cannotStand(inner, parent, "use 'critical' for more than one update");
    }
    if (inner.is(Leaf.SECTIONS)) {
      checkSections(inner);
    }
    switch (inner.directive.leaves().get(0)) {
      case FOR, SECTIONS, SINGLE, BARRIER -> {
        if (parent != null && !isWholeTeam(parent)) {
          throw cannotStand(
              inner,
              parent,
              "move it out, to where every thread of the team reaches it, or open a nested 'parallel'");
        }
      }
      case MASKED, MASTER -> {
        if (parent != null
            && (parent.isLoop()
                || parent.makesTasks()
                || parent.is(Leaf.SECTION)
                || parent.is(Leaf.SINGLE))
            && !isWholeTeam(parent)) {
          throw cannotStand(inner, parent, "move it out, or test Omp.getThreadNum()");
        }
      }
      case SECTION ->
          require(inner, inner.parent != null && inner.parent.is(Leaf.SECTIONS), "'sections'");
      case TEAMS -> {
        if (parent != null) {
          throw cannotStand(inner, parent, "make 'teams' the outermost construct");
        }
      }
      case DISTRIBUTE ->
          require(inner, parent == null || parent.directive == Directive.TEAMS, "'teams'");
      case ORDERED ->
          require(
              inner,
              parent == null
                  || parent.directive == Directive.SIMD
                  || (parent.clauses.has(ClauseKind.ORDERED) && parent.clauses.doacross == 0),
              "a loop with the clause 'ordered'");
      case DOACROSS -> checkDoacross(inner, parent);
      case CRITICAL -> checkCritical(inner);
      case CANCEL, CANCELLATION_POINT -> checkCancel(inner, parent);
      case SCAN ->
          require(
              inner,
              inner.parent != null && inner.parent.isLoop(),
              "a loop with reduction(inscan, ...)");
      default -> {}
    }
  }

  /** Whether all threads of the innermost team run the construct's body. */
  private static boolean isWholeTeam(Construct construct) {
    return switch (construct.directive) {
      case PARALLEL, TEAMS -> true;
      default -> false;
    };
  }

  private static Refused cannotStand(Construct inner, Construct outer, String fix) {
    return new Refused(
        inner.marker, inner.quoted() + " cannot be nested directly inside " + outer.quoted(), fix);
  }

  private static void require(Construct inner, boolean holds, String place) {
    if (!holds) {
      throw new Refused(
          inner.marker,
          inner.quoted() + " is not nested directly inside " + place,
          "move it into " + place + ", or remove it");
    }
  }

  private static void checkSections(Construct sections) {
    BitSet loose = (BitSet) sections.body.clone();
    for (Construct child : sections.children) {
      require(child, child.is(Leaf.SECTION), "a 'section'");
      loose.andNot(child.extent);
    }
    // Between the sections lies only their closing code, which writes no variable from outside.
    for (int i = loose.nextSetBit(0); i >= 0; i = loose.nextSetBit(i + 1)) {
      if (!Scanner.isResourceHandling(sections.flow, i, sections.boundary)) {
        throw new Refused(
            i,
            "a statement of 'sections' lies outside every 'section'",
            "move it into a section, or before the construct");
      }
    }
  }

  private static void checkDoacross(Construct inner, @Nullable Construct loop) {
    int depth = loop == null ? 0 : loop.clauses.doacross;
    require(inner, depth > 0, "a loop with the clause 'ordered(n)'");
    if (inner.directive == Directive.DOACROSS_SINK) {
      Long length =
          Expressions.integer(
              inner.flow, inner.flow.operand(inner.flow.operand(inner.marker, 0), 0));
      if (length == null || length != depth) {
        throw new Refused(
            inner.marker,
            "the sink does not have one value for each loop of ordered(" + depth + ")",
            "list " + depth + " values, outermost loop first");
      }
    }
  }

  private static void checkCritical(Construct inner) {
    for (Construct outer = inner.parent;
        outer != null && !outer.makesTasks();
        outer = outer.parent) {
      if (outer.is(Leaf.CRITICAL) && outer.clauses.name.equals(inner.clauses.name)) {
        throw new Refused(
            inner.marker,
            "'critical' is nested inside a 'critical' of the same name, and would wait for itself",
            "remove the inner one, or give it another name");
      }
    }
  }

  private static void checkCancel(Construct inner, @Nullable Construct parent) {
    String spelling = inner.directive.spelling();
    String target = spelling.substring(spelling.lastIndexOf(' ') + 1);
    boolean holds =
        parent != null
            && switch (target) {
              case "parallel" -> parent.directive == Directive.PARALLEL;
              case "for" -> parent.is(Leaf.FOR) && !parent.clauses.has(ClauseKind.ORDERED);
              case "sections" -> parent.is(Leaf.SECTION);
              default -> parent.makesTasks();
            };
    require(
        inner,
        holds,
        target.equals("taskgroup")
            ? "'task' or 'taskloop'"
            : target.equals("for") ? "a 'for' that is not ordered" : "'" + target + "'");
  }
}
