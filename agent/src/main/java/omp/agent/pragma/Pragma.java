package omp.agent.pragma;

import java.util.List;
import omp.agent.model.Directive;
import org.jspecify.annotations.Nullable;

/** What a pragma comment says. */
public sealed interface Pragma {
  /** The offset of the directive's first word in the source file. */
  int offset();

  /**
   * A directive that becomes marker calls.
   *
   * @param markers nested, outermost first; or in sequence, if the directive stands alone
   */
  record Construct(int offset, String spelling, List<Marker> markers) implements Pragma {
    /** The directive that meets the statement. */
    public Directive innermost() {
      return markers.get(markers.size() - 1).directive();
    }
  }

  /** One call to a method of {@code omp.Omp}. */
  record Marker(Directive directive, List<Argument> arguments) {}

  /** {@code threadprivate(fields)}. */
  record ThreadPrivate(int offset, List<Text> fields) implements Pragma {}

  /**
   * {@code declare reduction(name : types : combiner) initializer(omp_priv = identity)}.
   *
   * @param identity null if there is no {@code initializer} clause
   */
  record Reduction(int offset, Text name, List<Text> types, Text combiner, @Nullable Text identity)
      implements Pragma {}
}
