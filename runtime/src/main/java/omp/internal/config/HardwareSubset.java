package omp.internal.config;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** The value of KMP_HW_SUBSET: at most one limit for each layer, the largest layer first. */
public record HardwareSubset(List<Limit> limits) {
  /** Keeps {@code count} units of each enclosing unit, after skipping {@code offset}. */
  public record Limit(Layer layer, int count, int offset) {
    /** The count that keeps every unit after the offset. */
    public static final int ALL = 0;
  }

  static HardwareSubset parse(String text) throws BadValue {
    // Older job scripts write 2sx4cx1t, and no layer has an x in its name.
    Cursor in = new Cursor(text.toLowerCase(Locale.ROOT).replace('x', ','));
    Limit[] byLayer = new Limit[Layer.values().length];
    do {
      int count = in.take('*') ? Limit.ALL : in.count(1);
      Layer layer = Layer.parse(in);
      if (byLayer[layer.ordinal()] != null) {
        throw new BadValue(layer.label() + " is named twice");
      }
      byLayer[layer.ordinal()] = new Limit(layer, count, in.take('@') ? in.count(0) : 0);
    } while (in.nextItem());
    in.expectEnd();
    List<Limit> limits = new ArrayList<>();
    for (Limit limit : byLayer) {
      if (limit != null) {
        limits.add(limit);
      }
    }
    return new HardwareSubset(List.copyOf(limits));
  }

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(",");
    for (Limit limit : limits) {
      text.add(
          (limit.count == Limit.ALL ? "*" : Integer.toString(limit.count))
              + limit.layer.label()
              + (limit.offset == 0 ? "" : "@" + limit.offset));
    }
    return text.toString();
  }
}
