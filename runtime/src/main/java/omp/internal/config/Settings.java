package omp.internal.config;

import java.util.Objects;
import omp.internal.spi.Log;
import org.jspecify.annotations.Nullable;

/**
 * The settings of this process, as constants that the JIT compiler folds. {@link Variable} says
 * what each means. Initialising this class reads them and reports their faults.
 */
public final class Settings {
  /** The most threads that a team can have. */
  public static final int MAX_TEAM = 4096;

  /** The smallest stack that can be asked for. */
  public static final long MIN_STACK_BYTES = 16 << 10;

  /** The block time that KMP_LIBRARY=turnaround implies. */
  public static final long TURNAROUND_BLOCKTIME_NANOS = 200_000_000L;

  /** Every value, for the code that needs more than the constants below. */
  public static final Configuration ALL =
      Configuration.of(Environment.gather(System.getenv(), System.getProperties()));

  public static final boolean DYNAMIC = ALL.flag(Variable.OMP_DYNAMIC);
  public static final boolean CANCELLATION = ALL.flag(Variable.OMP_CANCELLATION);
  public static final boolean WARNINGS = ALL.flag(Variable.KMP_WARNINGS);
  public static final boolean HANDLE_SIGNALS = ALL.flag(Variable.KMP_HANDLE_SIGNALS);
  public static final boolean SERIAL = ALL.is(Variable.KMP_LIBRARY, "serial");
  public static final boolean TURNAROUND = ALL.is(Variable.KMP_LIBRARY, "turnaround");

  public static final int MAX_ACTIVE_LEVELS = ALL.number(Variable.OMP_MAX_ACTIVE_LEVELS);
  public static final int THREAD_LIMIT = ALL.number(Variable.OMP_THREAD_LIMIT);
  public static final int MAX_TASK_PRIORITY = ALL.number(Variable.OMP_MAX_TASK_PRIORITY);

  // In these three, 0 means unset.
  public static final int NUM_TEAMS = ALL.number(Variable.OMP_NUM_TEAMS);
  public static final int TEAMS_THREAD_LIMIT = ALL.number(Variable.OMP_TEAMS_THREAD_LIMIT);
  public static final int TEAMS_TOTAL_THREADS = ALL.number(Variable.KMP_TEAMS_THREAD_LIMIT);

  public static final long STACK_BYTES = ALL.get(Variable.KMP_STACKSIZE, Long.class);

  /** {@link Long#MAX_VALUE} means for ever. */
  public static final long BLOCKTIME_NANOS = ALL.get(Variable.KMP_BLOCKTIME, Long.class);

  /** Whether the user chose the block time, directly or through a wait policy. */
  public static final boolean BLOCKTIME_CHOSEN = ALL.isSet(Variable.KMP_BLOCKTIME);

  public static final int USE_YIELD = ALL.number(Variable.KMP_USE_YIELD);
  public static final int HOT_TEAMS_MAX_LEVEL = ALL.number(Variable.KMP_HOT_TEAMS_MAX_LEVEL);
  public static final int HOT_TEAMS_MODE = ALL.number(Variable.KMP_HOT_TEAMS_MODE);

  public static final RunSchedule SCHEDULE = ALL.get(Variable.OMP_SCHEDULE, RunSchedule.class);
  public static final boolean STATIC_GREEDY = ALL.words(Variable.KMP_SCHEDULE).contains("greedy");
  public static final boolean GUIDED_ANALYTICAL =
      ALL.words(Variable.KMP_SCHEDULE).contains("analytical");
  public static final int DISPATCH_BUFFERS = ALL.number(Variable.KMP_DISP_NUM_BUFFERS);

  public static final boolean DETERMINISTIC_REDUCTION =
      ALL.flag(Variable.KMP_DETERMINISTIC_REDUCTION);

  /** Null unless KMP_FORCE_REDUCTION itself is set. */
  public static final @Nullable String FORCE_REDUCTION =
      DETERMINISTIC_REDUCTION ? null : ALL.text(Variable.KMP_FORCE_REDUCTION);

  public static final @Nullable String LOCK_KIND = ALL.text(Variable.KMP_LOCK_KIND);

  // In these three, null leaves the shape to the runtime.
  public static final @Nullable BarrierShape PLAIN_BARRIER =
      barrier(Variable.KMP_PLAIN_BARRIER_PATTERN, Variable.KMP_PLAIN_BARRIER);
  public static final @Nullable BarrierShape FORKJOIN_BARRIER =
      barrier(Variable.KMP_FORKJOIN_BARRIER_PATTERN, Variable.KMP_FORKJOIN_BARRIER);
  public static final @Nullable BarrierShape REDUCTION_BARRIER =
      barrier(Variable.KMP_REDUCTION_BARRIER_PATTERN, Variable.KMP_REDUCTION_BARRIER);

  public static final boolean TOOL = ALL.is(Variable.OMP_TOOL, "enabled");
  public static final @Nullable String TOOL_LIBRARIES = ALL.text(Variable.OMP_TOOL_LIBRARIES);
  public static final @Nullable String TOOL_VERBOSE_INIT = ALL.text(Variable.OMP_TOOL_VERBOSE_INIT);
  public static final @Nullable String REGION_THREADS = ALL.text(Variable.KMP_REGION_THREADS);

  public static final boolean STATS = ALL.flag(Variable.KMP_STATS);
  public static final boolean STATS_THREADS = ALL.flag(Variable.KMP_STATS_THREADS);
  public static final boolean STATS_EVENTS = ALL.flag(Variable.KMP_STATS_EVENTS);
  public static final @Nullable String STATS_FILE = ALL.text(Variable.KMP_STATS_FILE);
  public static final @Nullable String STATS_TRACE_FILE = ALL.text(Variable.KMP_STATS_TRACE_FILE);
  public static final @Nullable String STATS_HTML_FILE = ALL.text(Variable.KMP_STATS_HTML_FILE);
  public static final @Nullable String STATS_CSV_FILE = ALL.text(Variable.KMP_STATS_CSV_FILE);
  public static final int STATS_EVENTS_LIMIT = ALL.number(Variable.KMP_STATS_EVENTS_LIMIT);
  public static final String STATS_EVENTS_FILE =
      ALL.get(Variable.KMP_STATS_EVENTS_FILE, String.class);
  public static final String STATS_PLOT_FILE = ALL.get(Variable.KMP_STATS_PLOT_FILE, String.class);

  static {
    if (!WARNINGS) {
      Log.muteWarnings(true);
    }
    for (String warning : ALL.warnings()) {
      Log.warn(warning);
    }
    deprecate(Variable.OMP_NESTED, Variable.OMP_MAX_ACTIVE_LEVELS);
    deprecate(Variable.KMP_ALL_THREADS, Variable.KMP_DEVICE_THREAD_LIMIT);
  }

  private Settings() {}

  /** Overrides KMP_WARNINGS. Going through this class makes sure that it is not applied later. */
  public static void setWarnings(boolean on) {
    Log.muteWarnings(!on);
  }

  /** Returns the displayed value of the variable of that name. */
  public static String shown(String name) {
    int processors = Runtime.getRuntime().availableProcessors();
    return new Displays(ALL, processors, processors)
        .shown(Objects.requireNonNull(Variable.named(name), name));
  }

  private static @Nullable BarrierShape barrier(Variable patterns, Variable bits) {
    return ALL.isSet(patterns) || ALL.isSet(bits) ? BarrierShape.of(ALL, patterns, bits) : null;
  }

  private static void deprecate(Variable old, Variable successor) {
    if (WARNINGS && ALL.isSet(old)) {
      Log.info(old + " is deprecated; use " + successor + ".");
    }
  }
}
