import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Uses every kind of construct, and prints what it would print with no pragmas. The jars beside it
 * hold its classes as a release left them, and are never made again.
 */
public class Stored {
  static final Set<Thread> THREADS = ConcurrentHashMap.newKeySet();
  static long counter;
  static double level;
  static int own = 5;
  static int[] scratch = {1};
  //#omp threadprivate(own, scratch)

  //#omp declare reduction(merge : List<Integer> : omp_out.addAll(omp_in)) initializer(omp_priv = new ArrayList<>())

  public static void main(String[] args) {
    System.out.println(loops());
    System.out.println(counts(new int[100_000], new int[100_000], new ConcurrentLinkedQueue<>()));
    System.out.println(blocks());
    System.out.println(atomics());
    System.out.println(tasks());
    System.err.println(THREADS.size() + " threads");
  }

  static List<Object> counts(int[] from, int[] to, Queue<Integer> hits) {
    int[] bins = new int[8];
    long[] weights = new long[8];
    //#omp parallel for
    for (int i = 1; i < to.length; i++) {
      to[i] = from[i - 1] + i;
      if (i % 50_000 == 0) hits.add(i);
    }
    //#omp parallel for
    for (int value : to) {
      bins[value & 7]++;
      weights[value & 7] += value;
    }
    long[] parities = new long[2];
    //#omp parallel for reduction(+:parities)
    for (int value : to) parities[value & 1] += value;
    return List.of(hits, Arrays.toString(bins), Arrays.toString(weights), Arrays.toString(parities));
  }

  static List<Object> loops() {
    long sum = 1, small = 0, large = 0, league = 0;
    int last = 0, step = 0, running = 0;
    double peak = 0;
    String text = "", lastText = null;
    BigInteger product = BigInteger.ONE;
    List<Integer> merged = new ArrayList<>(), inOrder = new ArrayList<>();
    int[] bins = new int[3], prefix = new int[50], seed = {2};
    long[][] paths = new long[9][9];
    paths[0][1] = 1;
    //#omp parallel for schedule(static) num_threads(3) proc_bind(close) if(sum > 0) firstprivate(seed) lastprivate(last, lastText) linear(step:2) reduction(+:sum, bins, text) reduction(*:product) reduction(max:peak) reduction(merge:merged)
    for (int i = 0; i < 30; i++) {
      THREADS.add(Thread.currentThread());
      sum += i * seed[0] + step;
      step += 2;
      bins[i % 3]++;
      text += i;
      product = product.multiply(BigInteger.valueOf(i + 1));
      peak = Math.max(peak, i % 7);
      merged.add(i);
      last = i;
      lastText = "n" + i;
    }
    //#omp parallel for
    for (byte i = 0; i < 10; i++) small += i;
    //#omp parallel for simd
    for (int i = 0; i < 100_000; i++) large += i;
    //#omp parallel for ordered schedule(dynamic, 2)
    for (int element : List.of(3, 1, 4, 1, 5)) {
      //#omp ordered
      inOrder.add(element);
    }
    //#omp parallel for ordered(2)
    for (int i = 1; i < 9; i++)
      for (int j = 1; j < 9; j++) {
        //#omp ordered doacross(sink: i - 1, j) doacross(sink: i, j - 1)
        paths[i][j] = paths[i - 1][j] + paths[i][j - 1];
        //#omp ordered doacross(source:)
      }
    //#omp parallel for reduction(inscan, +:running) num_threads(2)
    for (int i = 0; i < 50; i++) {
      running += Integer.valueOf(i).hashCode();
      //#omp scan inclusive(running)
      prefix[i] = running;
    }
    //#omp teams num_teams(2) thread_limit(2) reduction(+:league)
    //#omp distribute parallel for reduction(+:league) schedule(guided)
    for (int i = 0; i < 99.5; i++) league += i;
    return List.of(sum, small, large, league, last, step, peak, text, lastText, product, merged, inOrder, Arrays.toString(bins), prefix[49], paths[8][8]);
  }

  static List<Object> blocks() {
    long sum = 0;
    int a = 0, b = 0, guarded = 0;
    boolean agreed = true;
    String name = "";
    own = 7;
    //#omp parallel copyin(own, scratch) reduction(&&:agreed)
    {
      int value = 0;
      //#omp single copyprivate(value)
      value = 42;
      agreed = value == 42 && own == 7 && scratch[0] == 1;
      //#omp for schedule(runtime) reduction(+:sum) nowait
      for (int i = 0; i < 100; i++) {
        sum += i;
        //#omp critical(guard)
        guarded++;
      }
      //#omp barrier
      //#omp masked
      name = "masked";
      //#omp flush
      //#omp sections
      {
        //#omp section
        a = 1;
        //#omp section
        b = 2;
      }
      //#omp cancellation point parallel
    }
    return List.of(sum, a, b, guarded, agreed, name);
  }

  static List<Object> atomics() {
    int[] ints = {0, 1};
    long[] longs = {0, 1};
    double[] doubles = {0};
    float[] floats = {0};
    short[] shorts = {0};
    char[] chars = {0};
    byte[] bytes = {0};
    Integer[] boxes = {0};
    int local = 0;
    //#omp parallel for schedule(static, 1) num_threads(3)
    for (int i = 0; i < 20; i++) {
      //#omp atomic
      ints[0]++;
      //#omp atomic
      ints[1] *= 2;
      //#omp atomic
      longs[0] += i;
      //#omp atomic
      longs[1] ^= i;
      //#omp atomic
      doubles[0] += i;
      //#omp atomic
      floats[0] += i;
      //#omp atomic
      shorts[0]++;
      //#omp atomic
      chars[0]++;
      //#omp atomic
      bytes[0]++;
      //#omp atomic
      boxes[0] += i;
      //#omp atomic
      local++;
      //#omp atomic
      counter++;
      //#omp atomic
      level += 0.5;
    }
    return List.of(ints[0], ints[1], longs[0], longs[1], doubles[0], floats[0], shorts[0], (int) chars[0], bytes[0], boxes[0], local, counter, level);
  }

  static List<Object> tasks() {
    long fib = 0, sum = 0, squares = 0;
    int[] cells = new int[10];
    StringBuilder log = new StringBuilder();
    CompletableFuture<String> done = CompletableFuture.completedFuture("");
    //#omp parallel
    //#omp single
    {
      fib = fib(15);
      for (int i = 1; i < 10; i++) {
        //#omp task depend(in: cells[i - 1]) depend(out: cells[i]) depend(inout: log) priority(1) final(i > 5) if(i != 3)
        log.append(cells[i] = cells[i - 1] + i);
      }
      //#omp task detach(done) depend(mutexinoutset: counter)
      counter++;
      //#omp taskyield
      //#omp taskwait depend(in: counter)
      //#omp taskloop grainsize(7) reduction(+:sum)
      for (int i = 0; i < 100; i++) sum += i;
      //#omp taskgroup task_reduction(+:squares)
      for (int i = 0; i < 20; i++) {
        //#omp task in_reduction(+:squares)
        squares += i * i;
      }
    }
    return List.of(fib, sum, squares, log, counter);
  }

  static long fib(int n) {
    if (n < 2) return n;
    long a = 0, b = 0;
    //#omp task shared(a)
    a = fib(n - 1);
    //#omp task shared(b)
    b = fib(n - 2);
    //#omp taskwait
    return a + b;
  }
}
