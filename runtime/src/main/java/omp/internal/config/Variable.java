package omp.internal.config;

import static omp.internal.config.Grammar.AFFINITY;
import static omp.internal.config.Grammar.BARRIER_BITS;
import static omp.internal.config.Grammar.BARRIER_PATTERNS;
import static omp.internal.config.Grammar.COUNT;
import static omp.internal.config.Grammar.FLAG;
import static omp.internal.config.Grammar.IGNORED;
import static omp.internal.config.Grammar.KIBIBYTES;
import static omp.internal.config.Grammar.PATH;
import static omp.internal.config.Grammar.POSITIVE;
import static omp.internal.config.Grammar.POSITIVE_OR_ALL;
import static omp.internal.config.Grammar.TEXT;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The table of settings, which drives parsing, the displays and docs/settings.md. A row gives the
 * grammar, the default (null for none), the meaning, and the rivals that the variable loses to.
 */
@SuppressWarnings("ImmutableEnumChecker") // Every default is an immutable value.
public enum Variable {
  OMP_NUM_THREADS(Grammar.TEAM_SIZES, List.of(0), "Team size. The last item serves deeper levels."),
  OMP_DYNAMIC(FLAG, false, "Lets a team be smaller than asked."),
  KMP_DYNAMIC_MODE(Grammar.DYNAMIC_MODE, "load_balance", "How a dynamic team is sized."),
  KMP_LOAD_BALANCE_INTERVAL(Grammar.SECONDS, 1_000_000_000L, "How long a load reading is used."),
  OMP_MAX_ACTIVE_LEVELS(COUNT, 1, "How many nested regions may have more than one thread."),
  OMP_NESTED(FLAG, null, "Deprecated. True lifts the limit on active levels; false makes it 1."),
  OMP_THREAD_LIMIT(POSITIVE, Integer.MAX_VALUE, "Caps one caller with all its nested teams."),
  KMP_DEVICE_THREAD_LIMIT(POSITIVE_OR_ALL, Integer.MAX_VALUE, "Caps the whole process."),
  KMP_ALL_THREADS(POSITIVE_OR_ALL, null, "Deprecated name of that cap.", KMP_DEVICE_THREAD_LIMIT),
  KMP_REGION_THREADS(
      TEXT, null, "Team size by source location: file:method:first-last=threads;..."),
  OMP_NUM_TEAMS(POSITIVE, 0, "Teams of a teams construct; 0 leaves it to the runtime."),
  OMP_TEAMS_THREAD_LIMIT(POSITIVE, 0, "Caps each of those teams; 0 leaves it to the runtime."),
  KMP_TEAMS_THREAD_LIMIT(POSITIVE_OR_ALL, 0, "Caps all the threads of a teams construct."),

  KMP_LIBRARY(Grammar.LIBRARY, "throughput", "Serial gives teams of one; the others set the wait."),
  OMP_WAIT_POLICY(Grammar.WAIT_POLICY, "passive", "Whether waiting threads spin.", KMP_LIBRARY),
  KMP_BLOCKTIME(Grammar.BLOCKTIME, 1_000_000L, "How long a waiting thread spins before it sleeps."),
  KMP_USE_YIELD(Grammar.ZERO_TO_TWO, 1, "Spinners yield: 0 never, 1 yes, 2 if oversubscribed."),
  KMP_HOT_TEAMS_MAX_LEVEL(COUNT, 1, "Nesting depth to which teams are kept between regions."),
  KMP_HOT_TEAMS_MODE(Grammar.ZERO_OR_ONE, 0, "A kept team that shrinks: 0 frees, 1 keeps spares."),
  KMP_STACKSIZE(Grammar.BYTES, 8L << 20, "Stack size of a worker."),
  GOMP_STACKSIZE(KIBIBYTES, null, "Stack size of a worker.", KMP_STACKSIZE),
  OMP_STACKSIZE(KIBIBYTES, 8L << 20, "Stack size of a worker.", KMP_STACKSIZE, GOMP_STACKSIZE),

  OMP_SCHEDULE(
      Grammar.SCHEDULE,
      new RunSchedule(RunSchedule.STATIC, 0, false, false),
      "The schedule of schedule(runtime)."),
  KMP_SCHEDULE(
      Grammar.SCHEDULE_VARIANTS,
      List.of("balanced", "iterative"),
      "Variants of the static and guided schedules."),
  KMP_DISP_NUM_BUFFERS(Grammar.BUFFERS, 7, "How many nowait loops a thread may run ahead."),
  KMP_FORCE_REDUCTION(Grammar.REDUCTION, null, "How partial results are combined."),
  KMP_DETERMINISTIC_REDUCTION(
      FLAG, false, "The same bits for every team size and schedule.", KMP_FORCE_REDUCTION),
  OMP_CANCELLATION(FLAG, false, "Lets cancel take effect."),
  OMP_MAX_TASK_PRIORITY(COUNT, 0, "The highest priority that a task can have."),
  KMP_LOCK_KIND(Grammar.LOCK, null, "The kind of lock behind OmpLock and critical."),
  KMP_PLAIN_BARRIER_PATTERN(BARRIER_PATTERNS, List.of("hyper", "hyper"), "Shape of a barrier."),
  KMP_FORKJOIN_BARRIER_PATTERN(
      BARRIER_PATTERNS, List.of("hyper", "hyper"), "Shape of the join and the fork."),
  KMP_REDUCTION_BARRIER_PATTERN(
      BARRIER_PATTERNS, List.of("hyper", "hyper"), "Shape of a reduction's barrier."),
  KMP_PLAIN_BARRIER(BARRIER_BITS, List.of(3, 3), "Fan-out of a barrier."),
  KMP_FORKJOIN_BARRIER(BARRIER_BITS, List.of(3, 3), "Fan-out of the join and the fork."),
  KMP_REDUCTION_BARRIER(BARRIER_BITS, List.of(3, 3), "Fan-out of a reduction's barrier."),

  KMP_AFFINITY(AFFINITY, null, "Binds threads in Intel's way. With no type it is no rival."),
  GOMP_CPU_AFFINITY(Grammar.CPU_RANGES, null, "Binds threads to CPUs in turn.", KMP_AFFINITY),
  OMP_PLACES(Grammar.PLACES, null, "The places for binding.", KMP_AFFINITY, GOMP_CPU_AFFINITY),
  OMP_PROC_BIND(
      Grammar.POLICIES,
      List.of("false"),
      "How teams take places; spread if only OMP_PLACES is set.",
      KMP_AFFINITY,
      GOMP_CPU_AFFINITY),
  KMP_HW_SUBSET(Grammar.SUBSET, null, "Uses only a part of the machine."),
  KMP_CPUINFO_FILE(PATH, null, "A file like /proc/cpuinfo that replaces topology detection."),
  KMP_TOPOLOGY_METHOD(Grammar.TOPOLOGY, "all", "Where the topology comes from."),
  OMP_DISPLAY_AFFINITY(FLAG, false, "Prints each thread's CPUs at first and when they change."),
  OMP_AFFINITY_FORMAT(
      TEXT, "OMP: pid %P tid %i thread %n bound to OS proc set {%A}", "The format of that line."),

  OMP_DISPLAY_ENV(Grammar.DISPLAY, "false", "Prints the OMP_ settings at start-up, or all."),
  KMP_SETTINGS(FLAG, false, "Prints the given and the effective settings at start-up."),
  KMP_VERSION(FLAG, false, "Prints the version at start-up."),
  KMP_WARNINGS(FLAG, true, "False silences warnings and notices."),
  KMP_HANDLE_SIGNALS(FLAG, false, "A shutdown prints and cancels the regions that are running."),
  OMP_TOOL(Grammar.TOOL, "enabled", "Whether tools are looked for."),
  OMP_TOOL_LIBRARIES(TEXT, null, "Jars that hold tools, as a class path."),
  OMP_TOOL_VERBOSE_INIT(TEXT, null, "Logs the search for tools: stdout, stderr or a file."),
  KMP_STATS(FLAG, false, "Gathers statistics. Any KMP_STATS_ variable implies it."),
  KMP_STATS_FILE(PATH, null, "Where the report is appended; %p, %e and %t are expanded."),
  KMP_STATS_CSV_FILE(PATH, null, "Writes the statistics as CSV."),
  KMP_STATS_THREADS(FLAG, false, "Adds a table for each thread."),
  KMP_STATS_EVENTS(FLAG, false, "Writes a timeline for ploticus."),
  KMP_STATS_EVENTS_LIMIT(POSITIVE, 1_000_000, "How many events a timeline keeps."),
  KMP_STATS_EVENTS_FILE(PATH, "events.dat", "The data of that timeline."),
  KMP_STATS_PLOT_FILE(PATH, "events.plt", "The script of that timeline."),
  KMP_STATS_TRACE_FILE(PATH, null, "Writes a timeline as Chrome trace JSON."),
  KMP_STATS_HTML_FILE(PATH, null, "Writes a timeline and advice as one web page."),

  KMP_MAX_THREADS(IGNORED, null, "As in libomp; use KMP_DEVICE_THREAD_LIMIT."),
  KMP_DUPLICATE_LIB_OK(IGNORED, null, "A JVM has one runtime."),
  KMP_INIT_AT_FORK(IGNORED, null, "A JVM does not fork."),
  OMP_ALLOCATOR(IGNORED, null, "The JVM manages memory."),
  OMP_DEFAULT_DEVICE(IGNORED, null, "There is no offloading."),
  OMP_TARGET_OFFLOAD(IGNORED, null, "There is no offloading.");

  final Grammar grammar;
  final @Nullable Object defaultValue;
  final String meaning;
  final List<Variable> rivals;

  Variable(Grammar grammar, @Nullable Object defaultValue, String meaning, Variable... rivals) {
    this.grammar = grammar;
    this.defaultValue = defaultValue;
    this.meaning = meaning;
    this.rivals = List.of(rivals);
  }

  /** Returns the variable of that name, or null. */
  static @Nullable Variable named(String name) {
    for (Variable variable : values()) {
      if (variable.name().equals(name)) {
        return variable;
      }
    }
    return null;
  }
}
