package omp.internal.config;

import static omp.internal.config.Variable.GOMP_CPU_AFFINITY;
import static omp.internal.config.Variable.GOMP_STACKSIZE;
import static omp.internal.config.Variable.KMP_AFFINITY;
import static omp.internal.config.Variable.KMP_ALL_THREADS;
import static omp.internal.config.Variable.KMP_BLOCKTIME;
import static omp.internal.config.Variable.KMP_DEVICE_THREAD_LIMIT;
import static omp.internal.config.Variable.KMP_LIBRARY;
import static omp.internal.config.Variable.KMP_STACKSIZE;
import static omp.internal.config.Variable.KMP_STATS;
import static omp.internal.config.Variable.OMP_MAX_ACTIVE_LEVELS;
import static omp.internal.config.Variable.OMP_NESTED;
import static omp.internal.config.Variable.OMP_NUM_THREADS;
import static omp.internal.config.Variable.OMP_PLACES;
import static omp.internal.config.Variable.OMP_PROC_BIND;
import static omp.internal.config.Variable.OMP_STACKSIZE;
import static omp.internal.config.Variable.OMP_WAIT_POLICY;

import java.util.List;

/** What one variable implies for another. Of two rivals, at most one is set by now. */
final class Implications {

  private Implications() {}

  static void apply(Configuration config) {
    copy(config, KMP_ALL_THREADS, KMP_DEVICE_THREAD_LIMIT);
    copy(config, GOMP_STACKSIZE, KMP_STACKSIZE);
    copy(config, OMP_STACKSIZE, KMP_STACKSIZE);
    copy(config, KMP_STACKSIZE, OMP_STACKSIZE);
    waiting(config);
    binding(config);
    nesting(config);
    barriers(config);
    statistics(config);
    if (config.flag(Variable.KMP_DETERMINISTIC_REDUCTION)) {
      config.choose(Variable.KMP_FORCE_REDUCTION, "tree");
    }
  }

  private static void copy(Configuration config, Variable from, Variable to) {
    if (config.isSet(from)) {
      config.choose(to, config.get(from, Object.class));
    }
  }

  private static void suggest(Configuration config, Variable variable, Object value) {
    if (!config.isSet(variable)) {
      config.choose(variable, value);
    }
  }

  private static void waiting(Configuration config) {
    if (config.isSet(OMP_WAIT_POLICY)) {
      boolean active = config.is(OMP_WAIT_POLICY, "active");
      config.choose(KMP_LIBRARY, active ? "turnaround" : "throughput");
      suggest(config, KMP_BLOCKTIME, active ? Long.MAX_VALUE : 0L);
    } else if (config.is(KMP_LIBRARY, "turnaround")) {
      config.choose(OMP_WAIT_POLICY, "active");
      suggest(config, KMP_BLOCKTIME, Settings.TURNAROUND_BLOCKTIME_NANOS);
    } else if (config.isSet(KMP_LIBRARY) && config.is(KMP_LIBRARY, "throughput")) {
      suggest(config, KMP_BLOCKTIME, 0L);
    }
  }

  private static void binding(Configuration config) {
    if (config.isSet(GOMP_CPU_AFFINITY)
        || (config.isSet(KMP_AFFINITY) && config.affinity().binds())) {
      config.choose(OMP_PROC_BIND, List.of("intel"));
      return;
    }
    if (config.isSet(OMP_PLACES)) {
      suggest(config, OMP_PROC_BIND, List.of("spread"));
    }
    if (config.binds()) {
      suggest(config, OMP_PLACES, PlaceList.every(config.affinity().granularity()));
    } else {
      config.choose(OMP_PLACES, null);
    }
  }

  private static void nesting(Configuration config) {
    if (config.isSet(OMP_NESTED) && !config.flag(OMP_NESTED)) {
      config.choose(OMP_MAX_ACTIVE_LEVELS, 1);
    } else if (config.isSet(OMP_NESTED)
        || config.numbers(OMP_NUM_THREADS).size() > 1
        || config.words(OMP_PROC_BIND).size() > 1) {
      suggest(config, OMP_MAX_ACTIVE_LEVELS, Integer.MAX_VALUE);
    }
  }

  /** The distributed barrier cannot be mixed with the others. */
  private static void barriers(Configuration config) {
    List<Variable> patterns =
        List.of(
            Variable.KMP_PLAIN_BARRIER_PATTERN,
            Variable.KMP_FORKJOIN_BARRIER_PATTERN,
            Variable.KMP_REDUCTION_BARRIER_PATTERN);
    boolean distributed = false;
    for (Variable pattern : patterns) {
      distributed |= config.words(pattern).contains("dist");
    }
    if (distributed) {
      for (Variable pattern : patterns) {
        config.choose(pattern, List.of("dist", "dist"));
      }
    }
  }

  private static void statistics(Configuration config) {
    for (Variable variable : Variable.values()) {
      if (variable.name().startsWith("KMP_STATS_") && config.isSet(variable)) {
        suggest(config, KMP_STATS, true);
      }
    }
  }
}
