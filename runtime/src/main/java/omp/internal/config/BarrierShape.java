package omp.internal.config;

import java.util.List;
import java.util.Locale;

/**
 * How the threads of a barrier report and are let go.
 *
 * @param gatherBits log2 of the fan-in
 * @param releaseBits log2 of the fan-out
 */
public record BarrierShape(Pattern gather, Pattern release, int gatherBits, int releaseBits) {
  /** The patterns that libomp names. */
  public enum Pattern {
    LINEAR,
    TREE,
    HYPER,
    HIERARCHICAL,
    DIST
  }

  /** Returns the shape that a pair of variables asks for. */
  static BarrierShape of(Configuration config, Variable patterns, Variable bits) {
    List<String> names = config.words(patterns);
    List<Integer> sizes = config.numbers(bits);
    return new BarrierShape(
        pattern(names.get(0)), pattern(names.get(1)), sizes.get(0), sizes.get(1));
  }

  private static Pattern pattern(String name) {
    return Pattern.valueOf(name.toUpperCase(Locale.ROOT));
  }
}
