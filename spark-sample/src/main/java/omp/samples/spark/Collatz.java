package omp.samples.spark;

import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import omp.Omp;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;

/** Counts Collatz steps: Spark deals ranges to executors, and a pragma deals each to threads. */
public final class Collatz {
  private static final int PARTITIONS = 8;
  private static final long PER_PARTITION = 500_000;

  /** What one Spark task found, in which JVM, and how many threads took part. */
  private record Part(long steps, String jvm, int threads) implements Serializable {}

  private Collatz() {}

  public static void main(String[] args) {
    List<Part> parts;
    try (var spark = new JavaSparkContext(new SparkConf().setAppName("Collatz"))) {
      List<Integer> partitions = IntStream.range(0, PARTITIONS).boxed().toList();
      parts = spark.parallelize(partitions, PARTITIONS).map(Collatz::count).collect();
    }
    parts.forEach(System.out::println);
    long steps = parts.stream().mapToLong(Part::steps).sum();
    long serial = LongStream.rangeClosed(1, PARTITIONS * PER_PARTITION).map(Collatz::steps).sum();
    if (steps != serial) {
      throw new IllegalStateException(steps + " steps, but the serial loop counts " + serial);
    }
    if (parts.stream().allMatch(part -> part.threads() == 1)) {
      throw new IllegalStateException("no loop was shared: check the agent and spark.task.cpus");
    }
    System.out.println(steps + " steps, as the serial loop counts");
  }

  private static Part count(int partition) {
    long first = partition * PER_PARTITION + 1;
    long steps = 0;
    boolean[] tookPart = new boolean[TaskContext.get().cpus()];
    // #omp parallel for num_threads(TaskContext.get().cpus()) schedule(dynamic, 1000)
    for (long n = first; n < first + PER_PARTITION; n++) {
      steps += steps(n);
      if (n % 1000 == 0) {
        tookPart[Omp.getThreadNum()] = true;
      }
    }
    int threads = (int) IntStream.range(0, tookPart.length).filter(t -> tookPart[t]).count();
    return new Part(steps, ManagementFactory.getRuntimeMXBean().getName(), threads);
  }

  private static long steps(long start) {
    long steps = 0;
    for (long n = start; n != 1; n = n % 2 == 0 ? n / 2 : 3 * n + 1) {
      steps++;
    }
    return steps;
  }
}
