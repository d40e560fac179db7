package omp.internal.hook;

/**
 * Learns that Flight Recorder is in use without loading any of it. It touches no other class of the
 * runtime, so a class-file transformer may call it.
 */
public final class FlightSignal {
  /** The JDK loads this class when the recorder starts, and for no other purpose. */
  public static final String RECORDER_CLASS = "jdk/jfr/internal/PlatformRecorder";

  /** Set by any thread and never cleared; read at each fork. */
  static volatile boolean raised;

  private FlightSignal() {}

  /** Called by the agent when the boot loader defines {@link #RECORDER_CLASS}. */
  public static void raise() {
    raised = true;
  }

  /** For programs with no agent: the recorder sets this property when it first writes to disk. */
  static void poll() {
    if (!raised && System.getProperty("jdk.jfr.repository") != null) {
      raise();
    }
  }
}
