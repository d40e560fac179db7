package omp.benchmarks.driver;

/** One way to run a benchmark: a column of a table. */
enum Contender {
  OMP("omp-agent"),
  SERIAL("serial"),
  STREAM("streams"),
  FORK_JOIN("ForkJoinPool"),
  LIBOMP("libomp"),
  LIBGOMP("libgomp"),
  EMPTY_AGENT("empty agent");

  final String heading;

  Contender(String heading) {
    this.heading = heading;
  }
}
