package omp.internal.config;

/** The forms that values take. {@link Values} reads and writes them. */
enum Grammar {
  /** A Boolean. */
  FLAG("true or false (also yes, no, on, off, 1, 0, enabled, disabled)"),
  /** An Integer. */
  COUNT("a whole number, 0 or more"),
  /** An Integer. */
  POSITIVE("a whole number, 1 or more"),
  /** An Integer, where 0 stands for the processor count. */
  POSITIVE_OR_ALL("a whole number, 1 or more, or all"),
  /** An Integer. */
  ZERO_OR_ONE("0 or 1"),
  /** An Integer. */
  ZERO_TO_TWO("0, 1 or 2"),
  /** An Integer. */
  BUFFERS("a whole number from 1 to 4096"),
  /** A list of Integers, where 0 stands for the default team. */
  TEAM_SIZES("numbers from 1 to 4096, separated by commas, one for each nesting level"),
  /** A Long, in bytes. */
  KIBIBYTES("a size of 16k or more, with the unit B, K (assumed), M, G or T"),
  /** A Long, in bytes. */
  BYTES("a size of 16k or more, with the unit B (assumed), K, M, G or T"),
  /** A Long, in nanoseconds; the greatest means for ever. */
  BLOCKTIME("a whole number with the unit us, ms (assumed) or s, or infinite"),
  /** A Long, in nanoseconds. */
  SECONDS("seconds, such as 1 or 0.25"),
  /** A RunSchedule. */
  SCHEDULE(
      "[monotonic:|nonmonotonic:]kind[,chunk]; kinds: static, dynamic, guided, auto, trapezoidal,"
          + " static_steal"),
  /** A list of two Strings: the static variant and the guided one. */
  SCHEDULE_VARIANTS("static,balanced|greedy and guided,iterative|analytical, joined by ;"),
  /** A list of Strings. */
  POLICIES("true, false, or primary, close and spread, one for each nesting level"),
  /** A PlaceList. */
  PLACES(
      "threads, cores, sockets, ll_caches or numa_domains, with an optional (count), or places"
          + " such as {0,1},{4:4} or {0:2}:4:2"),
  /** A PlaceList. */
  CPU_RANGES("CPUs and ranges such as 0 3 1-2 4-15:2"),
  /** A KmpAffinity. */
  AFFINITY(KmpAffinityParser.FORMS),
  /** A HardwareSubset. */
  SUBSET(
      "counts of s (sockets), numa, ll_cache, c (cores) and t (threads), each with an optional"
          + " @offset, such as 2s,4c@2,1t"),
  /** A list of two Strings. */
  BARRIER_PATTERNS("gather[,release], each linear, tree, hyper, hierarchical or dist"),
  /** A list of two Integers. */
  BARRIER_BITS("gather[,release], each the log2 of a fan-out, from 0 to 31"),
  /** A String, like each of the keyword grammars that follow. */
  DISPLAY("true, false or verbose", "verbose " + Values.BOOLEANS),
  WAIT_POLICY("active or passive", "active passive"),
  LIBRARY("serial, throughput or turnaround", "serial throughput/multiuser turnaround/dedicated"),
  DYNAMIC_MODE(
      "load_balance, thread_limit or random",
      "load_balance/loadbalance/balance thread_limit/threadlimit/limit random"),
  REDUCTION("critical, atomic or tree", "critical atomic tree"),
  LOCK("tas, ticket or queuing", "tas/test_and_set/futex/hle ticket/drdpa queuing/queue/adaptive"),
  TOPOLOGY(
      "all, cpuinfo or flat",
      "all/hwloc/group/x2apicid/x2apic_id/apicid/apic_id/cpuid_leaf4/cpuid_leaf11/cpuid_leaf31"
          + " cpuinfo flat"),
  TOOL("enabled or disabled", "enabled/true/yes/on/1 disabled/false/no/off/0"),
  /** A String, as it was given. */
  TEXT("text"),
  /** A String, as it was given. */
  PATH("a path"),
  /** A String that nothing reads. */
  IGNORED("anything");

  /** The accepted forms, in words that can follow "expected". */
  final String forms;

  /** The choices for {@link Cursor#meaning}; empty unless the value is one keyword. */
  final String keywords;

  Grammar(String forms) {
    this(forms, "");
  }

  Grammar(String forms, String keywords) {
    this.forms = forms;
    this.keywords = keywords;
  }
}
