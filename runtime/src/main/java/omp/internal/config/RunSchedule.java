package omp.internal.config;

import java.util.List;

/**
 * The value of OMP_SCHEDULE.
 *
 * @param kind one of the constants; the first four are those of omp_sched_t
 * @param chunk 0 if none is given
 */
public record RunSchedule(int kind, int chunk, boolean monotonic, boolean nonmonotonic) {
  public static final int STATIC = 1;
  public static final int DYNAMIC = 2;
  public static final int GUIDED = 3;
  public static final int AUTO = 4;
  public static final int TRAPEZOIDAL = 5;

  private static final List<String> KINDS =
      List.of("static", "dynamic", "guided", "auto", "trapezoidal");

  static RunSchedule parse(Cursor in, List<String> remarks) throws BadValue {
    String word = in.word();
    boolean monotonic = word.equals("monotonic");
    boolean nonmonotonic = word.equals("nonmonotonic");
    if (monotonic || nonmonotonic) {
      in.expect(':');
      word = in.word();
    }
    if (word.equals("static_steal")) {
      word = "dynamic";
      nonmonotonic = !monotonic;
    }
    int kind = KINDS.indexOf(word) + 1;
    if (kind == 0) {
      throw new BadValue();
    }
    int chunk = in.take(',') ? in.count(1) : 0;
    if (kind == AUTO && chunk != 0) {
      remarks.add("auto takes no chunk, so the chunk is dropped");
      chunk = 0;
    }
    return new RunSchedule(kind, chunk, monotonic, nonmonotonic);
  }

  @Override
  public String toString() {
    return (monotonic ? "monotonic:" : "")
        + (nonmonotonic ? "nonmonotonic:" : "")
        + KINDS.get(kind - 1)
        + (chunk == 0 ? "" : "," + chunk);
  }
}
