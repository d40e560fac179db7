package omp.internal.place;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import omp.internal.config.KmpAffinity;
import omp.internal.config.Layer;
import omp.internal.config.Variable;
import org.jspecify.annotations.Nullable;

/** Gives each thread of a team its seat, as libomp does. A pure function; immutable. */
final class Placement {
  /** The rules. The first five are in the order of omp_proc_bind_t. */
  enum Policy {
    FALSE,
    TRUE,
    PRIMARY,
    CLOSE,
    SPREAD,
    /** KMP_AFFINITY or GOMP_CPU_AFFINITY: threads take the places in turn. */
    INTEL
  }

  final Layout layout;

  /** The seat of a thread outside any region, from which an outermost team starts. */
  final Seat outside;

  private final List<long[]> placeMasks;
  private final List<Integer> coreSizes;

  /** The mask of each free thread, by rank; every group appears once for each of its CPUs. */
  private final List<long[]> groupTurns;

  Placement(Layout layout) {
    this.layout = layout;
    placeMasks = layout.places.stream().map(BitSet::toLongArray).toList();
    coreSizes = layout.available.units(Layer.CORE).stream().map(Topology::size).toList();
    groupTurns = dealGroups(layout.hardware.groups(), layout.available.mask());
    List<Integer> all = IntStream.range(0, placeMasks.size()).boxed().toList();
    outside = new Seat(Position.OUTSIDE, layout.binds ? firstPlace() : -1, all, 0, 1, null);
  }

  /** Tells whether any thread is ever given a mask. */
  boolean movesThreads() {
    return layout.binds || layout.confines || !groupTurns.isEmpty();
  }

  /** Returns the policy of a region that has no clause and is met at this level. */
  Policy policyAt(int level) {
    if (!layout.binds) {
      return Policy.FALSE;
    }
    List<String> policies = layout.config.words(Variable.OMP_PROC_BIND);
    return switch (policies.get(Math.min(level, policies.size() - 1))) {
      case "primary" -> Policy.PRIMARY;
      case "close" -> Policy.CLOSE;
      case "spread" -> Policy.SPREAD;
      default -> Policy.INTEL;
    };
  }

  /**
   * Returns the seats of a team.
   *
   * @param clause the proc_bind clause's ordinal, or -1; it counts only if threads are bound
   */
  List<Seat> seats(Seat parent, int clause, int size, boolean league) {
    Policy policy = policyAt(parent.position().level());
    if (layout.binds && clause >= Policy.PRIMARY.ordinal()) {
      policy = Policy.values()[clause];
    } else if (league && policy != Policy.FALSE && policy != Policy.INTEL) {
      policy = Policy.SPREAD;
    }
    List<Integer> around = new ArrayList<>(parent.partition());
    Collections.rotate(around, -Math.max(0, around.indexOf(parent.place())));
    int[] steps = steps(policy, parent, size, around.size());
    int nestSize = (int) Math.min((long) parent.nestSize() * size, 1 << 16);

    List<Seat> seats = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      int rank = parent.rank() + i * parent.nestSize();
      int place = policy == Policy.FALSE ? -1 : around.get(steps[i]);
      List<Integer> partition = parent.partition();
      if (policy == Policy.SPREAD) {
        int end = i + 1 < size ? steps[i + 1] : around.size();
        partition = List.copyOf(around.subList(steps[i], Math.max(end, steps[i] + 1)));
      }
      long[] mask = place < 0 ? freeMask(rank) : placeMasks.get(place);
      Position position = parent.position().child(i, size, league);
      seats.add(new Seat(position, place, partition, rank, nestSize, mask));
    }
    return seats;
  }

  /** Returns the CPUs on which the thread in a seat may run. */
  BitSet cpusOf(Seat seat) {
    long[] mask = seat.mask();
    return mask == null ? layout.hardware.allowed() : BitSet.valueOf(mask);
  }

  /** Returns how many places each thread is from the primary thread. */
  private int[] steps(Policy policy, Seat parent, int threads, int places) {
    IntStream numbers = IntStream.range(0, threads);
    return switch (policy) {
      case FALSE, TRUE, PRIMARY -> new int[threads];
      case CLOSE -> threads > places ? crowded(threads, places) : numbers.toArray();
      case SPREAD ->
          threads > places
              ? crowded(threads, places)
              : numbers.map(i -> i * (places + 1) / threads).toArray();
      case INTEL ->
          layout.config.affinity().type() == KmpAffinity.Type.BALANCED && parent.nestSize() == 1
              ? balanced(threads)
              : numbers.map(i -> i * parent.nestSize() % places).toArray();
    };
  }

  /** Each place takes a run of threads, and evenly spaced places take the extra ones. */
  private static int[] crowded(int threads, int places) {
    int extras = threads % places;
    int gap = extras == 0 ? 1 : places / extras;
    return IntStream.range(0, places)
        .flatMap(
            place -> {
              boolean takesExtra = place % gap == 0 && place / gap < extras;
              return IntStream.generate(() -> place).limit(threads / places + (takesExtra ? 1 : 0));
            })
        .toArray();
  }

  /** Each core takes a run of threads. No core has more than its CPUs while another has fewer. */
  private int[] balanced(int threads) {
    int cpus = layout.available.size();
    int[] shares = coreSizes.stream().mapToInt(size -> size * (threads / cpus)).toArray();
    int left = threads % cpus;
    for (int round = 0; left > 0; round++) {
      for (int core = 0; core < shares.length && left > 0; core++) {
        if (coreSizes.get(core) > round) {
          shares[core]++;
          left--;
        }
      }
    }
    int[] steps = new int[threads];
    int thread = 0;
    int firstOfCore = 0;
    for (int core = 0; core < shares.length; core++) {
      for (int i = 0; i < shares[core]; i++) {
        steps[thread++] = firstOfCore + i % coreSizes.get(core);
      }
      firstOfCore += coreSizes.get(core);
    }
    return steps;
  }

  private int firstPlace() {
    KmpAffinity affinity = layout.config.affinity();
    long unit = affinity.type() == KmpAffinity.Type.LOGICAL ? coreSizes.get(0) : 1;
    return (int) (affinity.offset() * unit % placeMasks.size());
  }

  private long @Nullable [] freeMask(int rank) {
    if (rank == 0 && !layout.confines) {
      return null;
    }
    if (!groupTurns.isEmpty()) {
      return groupTurns.get(rank % groupTurns.size());
    }
    return layout.confines ? placeMasks.get(0) : null;
  }

  /** Each turn goes to the group that is emptiest for its size, so any team is evenly spread. */
  private static List<long[]> dealGroups(List<BitSet> groups, BitSet available) {
    List<Map.Entry<Double, long[]>> turns = new ArrayList<>();
    for (BitSet group : groups) {
      BitSet usable = (BitSet) group.clone();
      usable.and(available);
      long[] mask = usable.toLongArray();
      for (int taken = 0; taken < usable.cardinality(); taken++) {
        turns.add(Map.entry((double) taken / usable.cardinality(), mask));
      }
    }
    return turns.stream().sorted(Map.Entry.comparingByKey()).map(Map.Entry::getValue).toList();
  }
}
