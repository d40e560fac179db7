package omp.benchmarks.driver;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One benchmark at one size, under one set of conditions. Only {@link Catalogue} changes it. */
final class Row {
  final String label;

  /** A method of ConstructBenchmark, a workload's class, or a start-up program. */
  final String benchmark;

  final int size;

  /** What the time of one call is divided by. */
  long operations = 1;

  /** The speed-up wanted in each of the table's comparisons; 0 or absent where there is none. */
  List<Double> targets = List.of();

  /** The size of teams and pools, or 0 for their defaults. */
  int threads;

  /** OpenMP settings, by the names of their environment variables. */
  final Map<String, String> settings = new HashMap<>();

  /** How often the columns are measured in turn. Each keeps its best time. */
  int turns = 1;

  int pauseMillis;
  boolean neighbours;
  boolean woven;
  String heap = "4g";

  Row(String label, String benchmark, int size) {
    this.label = label;
    this.benchmark = benchmark;
    this.size = size;
  }

  boolean isConstruct() {
    return Character.isLowerCase(benchmark.charAt(0));
  }

  /** Stalls are what these rows are about. In any other they are noise, so the best time counts. */
  boolean isUnderLoad() {
    return threads > 1 || neighbours || pauseMillis > 0;
  }

  double target(int comparison) {
    return comparison < targets.size() ? targets.get(comparison) : 0;
  }

  Row per(long count) {
    operations = count;
    return this;
  }

  Row wanting(Double... speedUps) {
    targets = List.of(speedUps);
    return this;
  }

  Row onThreads(int count) {
    threads = count;
    return this;
  }

  Row with(String variable, String value) {
    settings.put(variable, value);
    return this;
  }

  Row afterPause(int millis) {
    pauseMillis = millis;
    return this;
  }

  Row besideBusyProcesses() {
    neighbours = true;
    return this;
  }

  Row withNoAgent() {
    woven = true;
    return this;
  }

  Row inHeap(String limit) {
    heap = limit;
    return this;
  }
}
