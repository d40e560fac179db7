package omp.internal.config;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Places as the user wrote them, before they meet the machine.
 *
 * @param layer the kind of unit that makes a place, or null if the places are listed
 * @param count how many units to take at most
 * @param listed the CPU numbers of each place, ascending; the machine may lack any of them
 * @param text what the displays show
 */
public record PlaceList(@Nullable Layer layer, int count, List<List<Integer>> listed, String text) {
  /** Returns the list that has a place for every unit of a layer. */
  public static PlaceList every(Layer layer) {
    return new PlaceList(layer, Integer.MAX_VALUE, List.of(), layer.label() + "s");
  }

  @Override
  public String toString() {
    return text;
  }
}
