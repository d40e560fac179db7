package omp.internal.config;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/**
 * The three notations for a list of places. Each range is charged to a budget before it is
 * expanded, so an absurd list is refused at once.
 */
final class PlaceParser {
  /** How many CPU numbers a list may stand for. */
  static final int BUDGET = 1 << 16;

  private final Cursor in;
  private final List<List<Integer>> places = new ArrayList<>();
  private long spent;

  private PlaceParser(Cursor in) {
    this.in = in;
  }

  /** Reads OMP_PLACES: {@code cores(4)}, or {@code {0:4,!1}:2:8,!{8},3}. */
  static PlaceList openMp(String text) throws BadValue {
    Cursor in = new Cursor(text);
    if (!in.at('{') && !in.at('!') && !in.atDigit()) {
      return named(in);
    }
    PlaceParser parser = new PlaceParser(in);
    parser.intervals();
    return parser.finish(withoutBlanks(text));
  }

  /** Reads GOMP_CPU_AFFINITY or the inside of a proclist: {@code 0 3,4-8:2,{9,10}}. */
  static PlaceList ranges(String text) throws BadValue {
    Cursor in = new Cursor(text);
    PlaceParser parser = new PlaceParser(in);
    do {
      if (in.take('{')) {
        TreeSet<Integer> place = new TreeSet<>();
        do {
          place.addAll(parser.range());
        } while (in.take(','));
        in.expect('}');
        parser.places.add(List.copyOf(place));
      } else {
        for (int cpu : parser.range()) {
          parser.places.add(List.of(cpu));
        }
      }
    } while (in.nextItem() || in.atDigit());
    return parser.finish(text.strip());
  }

  private static PlaceList named(Cursor in) throws BadValue {
    String plural = in.keyword("threads cores sockets ll_caches numa_domains", false);
    Layer layer = Layer.named(plural.substring(0, plural.length() - 1));
    PlaceList places = PlaceList.every(layer);
    if (in.take('(')) {
      int count = in.count(1);
      in.expect(')');
      places = new PlaceList(layer, count, List.of(), plural + "(" + count + ")");
    }
    in.expectEnd();
    return places;
  }

  private void intervals() throws BadValue {
    // An exclusion removes the equal places before it. Doing them all at the end takes one pass.
    Map<List<Integer>, Integer> excludedBefore = new HashMap<>();
    do {
      if (in.take('!')) {
        excludedBefore.put(place(), places.size());
      } else {
        repeat(place());
      }
    } while (in.nextItem());
    List<List<Integer>> all = List.copyOf(places);
    places.clear();
    for (int i = 0; i < all.size(); i++) {
      if (i >= excludedBefore.getOrDefault(all.get(i), 0)) {
        places.add(all.get(i));
      }
    }
  }

  private void repeat(List<Integer> place) throws BadValue {
    int count = in.take(':') ? in.count(1) : 1;
    int stride = in.take(':') ? in.signed() : 1;
    spend((count - 1L) * place.size());
    for (long i = 0; i < count; i++) {
      List<Integer> moved = new ArrayList<>();
      for (int cpu : place) {
        moved.add(cpuNumber(cpu + i * stride));
      }
      places.add(List.copyOf(moved));
    }
  }

  private List<Integer> place() throws BadValue {
    if (!in.take('{')) {
      return series(in.count(0), 1, 1);
    }
    TreeSet<Integer> cpus = new TreeSet<>();
    TreeSet<Integer> excluded = new TreeSet<>();
    do {
      if (in.take('!')) {
        excluded.add(in.count(0));
      } else {
        int first = in.count(0);
        int count = in.take(':') ? in.count(1) : 1;
        cpus.addAll(series(first, count, in.take(':') ? in.signed() : 1));
      }
    } while (in.take(','));
    in.expect('}');
    cpus.removeAll(excluded);
    if (cpus.isEmpty()) {
      throw new BadValue("a place is empty");
    }
    return List.copyOf(cpus);
  }

  private List<Integer> range() throws BadValue {
    int first = in.count(0);
    if (!in.take('-')) {
      return series(first, 1, 1);
    }
    long distance = (long) in.count(0) - first;
    int stride = in.take(':') ? in.signed() : 1;
    if (stride == 0 || distance * stride < 0) {
      throw new BadValue("a range never reaches its end");
    }
    return series(first, distance / stride + 1, stride);
  }

  private List<Integer> series(int first, long count, int stride) throws BadValue {
    spend(count);
    List<Integer> cpus = new ArrayList<>();
    for (long i = 0; i < count; i++) {
      cpus.add(cpuNumber(first + i * stride));
    }
    return cpus;
  }

  private void spend(long cpus) throws BadValue {
    spent += cpus;
    if (spent > BUDGET) {
      throw new BadValue("it stands for more than " + BUDGET + " CPU numbers");
    }
  }

  private PlaceList finish(String shown) throws BadValue {
    in.expectEnd();
    if (places.isEmpty()) {
      throw new BadValue("no place is left");
    }
    return new PlaceList(null, places.size(), List.copyOf(places), shown);
  }

  private static int cpuNumber(long number) throws BadValue {
    if (number != (int) number) {
      throw new BadValue("there is no CPU " + number);
    }
    return (int) number;
  }

  private static String withoutBlanks(String text) {
    return text.replace(" ", "").replace("\t", "");
  }
}
