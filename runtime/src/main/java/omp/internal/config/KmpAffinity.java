package omp.internal.config;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The value of KMP_AFFINITY.
 *
 * @param type null if the value holds only modifiers
 * @param granularity the unit to which a thread's CPU is widened
 * @param permute how many of the innermost layers count as the outermost
 * @param offset the first thread's entry; counted in cores under LOGICAL and PHYSICAL
 * @param reset whether a caller gets its own mask back after a region
 * @param respect whether only the CPUs of the process's start-up mask are used
 */
public record KmpAffinity(
    @Nullable Type type,
    Layer granularity,
    @Nullable PlaceList proclist,
    int permute,
    int offset,
    boolean verbose,
    boolean warnings,
    boolean respect,
    boolean reset) {

  /** The modifiers in force when the variable is not set. */
  public static final KmpAffinity DEFAULT =
      new KmpAffinity(null, Layer.CORE, null, 0, 0, false, true, true, true);

  /** The ways to order the CPUs. */
  public enum Type {
    NONE,
    DISABLED,
    COMPACT,
    SCATTER,
    BALANCED,
    EXPLICIT,
    LOGICAL,
    PHYSICAL
  }

  /** Tells whether the type binds threads. */
  public boolean binds() {
    return type != null && type != Type.NONE && type != Type.DISABLED;
  }

  @Override
  public String toString() {
    String numbers = "";
    if (type == Type.COMPACT || type == Type.SCATTER) {
      numbers = "," + permute + "," + offset;
    } else if (type == Type.LOGICAL || type == Type.PHYSICAL) {
      numbers = "," + offset;
    }
    return (verbose ? "verbose" : "noverbose")
        + (warnings ? ",warnings" : ",nowarnings")
        + (respect ? ",respect" : ",norespect")
        + (reset ? ",reset" : ",noreset")
        + ",granularity="
        + granularity.label()
        + (proclist == null ? "," : ",proclist=[" + proclist + "],")
        + (type == null ? "none" : type.name().toLowerCase(Locale.ROOT))
        + numbers;
  }
}
