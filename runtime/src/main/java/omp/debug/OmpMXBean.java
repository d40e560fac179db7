package omp.debug;

/** The runtime's management bean, in the platform MBean server under {@link #NAME}. */
public interface OmpMXBean {
  /** The bean's object name. */
  String NAME = "omp:type=Runtime";

  /** Takes a snapshot. A remote client sees it as composite data. */
  Snapshot getSnapshot();

  /** Takes a snapshot and returns {@link Snapshot#toText}. */
  String getSnapshotText();

  /** Takes a snapshot and returns {@link Snapshot#toJson}. */
  String getSnapshotJson();

  /** Returns the team sizes by location, in the syntax of {@code KMP_REGION_THREADS}. */
  String getRegionThreads();

  /**
   * Replaces those rules for every region that begins from now on. An empty text removes them.
   *
   * @throws IllegalArgumentException if a rule is malformed; the old rules then stay
   */
  void setRegionThreads(String rules);
}
