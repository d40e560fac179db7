package omp.agent.sharing;

import omp.agent.flow.Insns;
import omp.agent.flow.Variable;
import omp.agent.scan.Argument;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** How one construct treats one variable from outside it. */
public final class Sharing {
  /** What the threads or tasks see. */
  public enum Kind {
    /** The one variable. */
    SHARED,
    /** A copy each, which starts with the outer value if there is one. */
    PRIVATE,
    /** A copy each, which starts with the identity. */
    REDUCTION,
    /** A copy each, set from the iteration's number. */
    LINEAR
  }

  /** What a private copy of a reference refers to. */
  public enum Copy {
    SAME_OBJECT,
    COPY,
    COPY_IF_POSSIBLE
  }

  public final Variable variable;
  public final Type type;
  public final String name;
  public final Kind kind;

  /** Why it is treated so, for the report. */
  final String reason;

  /** Whether a clause names it. */
  public boolean named;

  /** Whether the construct, or one inside it, writes the variable. */
  public boolean written;

  /** Whether a private copy needs the outer value, and there is one. */
  public boolean startsWithOuter;

  /** Whether all writes of a shared variable lie in one block that one thread runs at a time. */
  public boolean oneWriter;

  /** Whether the value assigned last in serial order goes to the outer variable. */
  public boolean keepsLast;

  /**
   * Whether a shared variable may be read once, at the start: nothing inside could see a change.
   */
  public boolean stable;

  /** Whether it is private only because it counts a loop, though declared outside the region. */
  boolean counter;

  /** Whether it is shared only because the loop stores nothing but one constant in it. */
  boolean flag;

  public Copy copy = Copy.SAME_OBJECT;
  public @Nullable Reduction reduction;
  public boolean inscan;

  /** The step of a linear variable; null for 1. */
  public @Nullable Argument step;

  Sharing(Variable variable, Type type, String name, Kind kind, String reason) {
    this.variable = variable;
    this.type = type;
    this.name = name;
    this.kind = kind;
    this.reason = reason;
  }

  /** Whether the construct hands a value back for it. */
  public boolean isResult() {
    return kind == Kind.REDUCTION || keepsLast;
  }

  /** Whether it is a reduction that the runtime does on bits, with no object. */
  public boolean reducesBits() {
    return reduction != null && reduction.declared == null && !Insns.isReference(type);
  }

  /** Whether it is a reduction that changes the outer array, and so never assigns the variable. */
  public boolean reducesInPlace() {
    return reduction != null && reduction.declared == null && type.getSort() == Type.ARRAY;
  }

  /** Whether the order of combining can change the bits of its result. */
  public boolean rounds() {
    return reduction != null
        && (reduction.declared != null || Reduction.isFloating(Reduction.elementOf(type)));
  }

  /** Whether what one iteration leaves in its copy may matter to the next. */
  public boolean carriesState() {
    return kind == Kind.PRIVATE
        && named
        && (copy != Copy.SAME_OBJECT || (written && startsWithOuter));
  }

  /** Whether its partial results must combine in the order of the iterations. */
  public boolean needsOrder() {
    return reduction != null && reduction.declared == null && Reduction.isString(type);
  }

  /** The variable, its treatment and the reason. */
  @Override
  public String toString() {
    String treatment =
        switch (kind) {
          case SHARED -> "shared";
          case PRIVATE ->
              keepsLast
                  ? "lastprivate"
                  : reason.contains("firstprivate") ? "firstprivate" : "private";
          case REDUCTION -> "reduction(" + (reduction == null ? "" : reduction.symbol()) + ")";
          case LINEAR -> "linear";
        };
    return name + " " + treatment + " (" + reason + ")";
  }
}
