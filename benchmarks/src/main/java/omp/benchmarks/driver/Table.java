package omp.benchmarks.driver;

import static java.util.stream.Stream.concat;

import java.util.List;
import java.util.stream.Stream;

/** Rows that have the same peers. The page shows it where it has a marker with the name. */
record Table(String name, Measure measure, List<Comparison> comparisons, List<Row> rows) {
  /** What is measured. */
  enum Measure {
    TIME,
    ALLOCATION,
    START_UP
  }

  /** A speed-up over the fastest of some peers. */
  record Comparison(String heading, List<Contender> peers) {
    static Comparison over(String heading, Contender... peers) {
      return new Comparison("over " + heading, List.of(peers));
    }
  }

  List<Contender> contenders() {
    Stream<Contender> peers = comparisons.stream().flatMap(each -> each.peers().stream());
    return concat(Stream.of(Contender.OMP), peers).distinct().toList();
  }

  /** The row's name on the command line and in the results. */
  String id(Row row) {
    return name + "/" + row.label.replace(", ", "/").replace(",", "").replace(' ', '-');
  }
}
