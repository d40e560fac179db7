import java.util.Arrays;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import omp.Omp;

/**
 * Builds random graphs of tasks, whose updates commute only where their dependences say so, and
 * prints a digest for each team size. Arguments: the number of graphs, then the team sizes.
 */
public class TaskGraphs {
  static final Set<Integer> THREADS = ConcurrentHashMap.newKeySet();

  public static void main(String[] args) {
    int graphs = Integer.parseInt(args[0]);
    for (String size : Arrays.copyOfRange(args, 1, args.length)) {
      THREADS.clear();
      long digest = 0;
      for (int seed = 0; seed < graphs; seed++) {
        long result = 0;
        //#omp parallel num_threads(Integer.parseInt(size))
        //#omp single
        result = graph(seed, 2);
        digest = digest * 31 + result;
      }
      System.out.println(digest + " " + (THREADS.size() > 1 ? "several" : "one"));
    }
  }

  static long graph(long seed, int depth) {
    var random = new SplittableRandom(seed);
    long[] cell = new long[random.nextInt(1, 12)];
    long local = seed;
    for (int n = random.nextInt(depth == 2 ? 150 : 12); n > 0; n--) {
      int a = random.nextInt(cell.length), b = random.nextInt(cell.length), c = random.nextInt(cell.length);
      long salt = random.nextLong();
      switch (random.nextInt(10)) {
        case 0 -> {
          //#omp task depend(out: cell[a])
          cell[a] = mix(salt, 1);
        }
        case 1, 2 -> {
          //#omp task depend(in: cell[a], cell[b]) depend(inout: cell[c]) priority(n % 4)
          cell[c] = mix(cell[c], cell[a] * 3 + cell[b]);
        }
        case 3 -> {
          //#omp task depend(mutexinoutset: cell[a], cell[b])
          {
            long old = cell[a];
            cell[a] = mix(salt, 2) + old;
            cell[b] += salt;
          }
        }
        case 4 -> {
          //#omp task shared(local) depend(in: cell[a]) depend(inout: local) if(salt % 5 != 0)
          local = mix(local, cell[a]);
        }
        case 5 -> {
          //#omp task shared(local) depend(in: local) depend(out: cell[a])
          cell[a] = mix(local, salt);
        }
        case 6 -> {
          //#omp task depend(inout: cell[a]) final(salt % 7 == 0)
          cell[a] = depth == 0 ? cell[a] * 5 : graph(cell[a] + salt, depth - 1);
        }
        case 7 -> {
          //#omp taskwait depend(inout: cell[a])
          cell[a] = mix(cell[a], 3);
        }
        case 8 -> {
          var event = new CompletableFuture<Void>();
          //#omp task depend(inout: cell[a]) detach(event)
          {
            cell[a] = mix(cell[a], 4);
            CompletableFuture.runAsync(() -> event.complete(null));
          }
        }
        default -> {
          //#omp task depend(inout: cell[a])
          {
            long sum = cell[a];
            //#omp taskloop reduction(+:sum) grainsize(3)
            for (int i = 0; i < 10; i++) sum += mix(salt, i);
            cell[a] = sum;
          }
        }
      }
    }
    //#omp taskwait
    return local * 31 + Arrays.hashCode(cell);
  }

  /** Does not commute, and now and then gives up the CPU so that schedules vary. */
  static long mix(long a, long b) {
    THREADS.add(Omp.getThreadNum());
    long mixed = (a ^ a >>> 29) * 0x9E3779B97F4A7C15L + b;
    if (mixed % 16 == 0) Thread.yield();
    return mixed;
  }
}
