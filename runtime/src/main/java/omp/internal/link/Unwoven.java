package omp.internal.link;

import omp.Region;

/** The bodies of markers that were not rewritten. */
public final class Unwoven {
  private static final Region NOTHING =
      new Region() {
        @Override
        public void close() {}
      };

  private Unwoven() {}

  public static void agentAttached() {}

  public static void refused(String message) {
    throw new IllegalStateException(message);
  }

  public static Region region() {
    return NOTHING;
  }

  public static Region sharedBlock() {
    return NOTHING;
  }

  public static Region critical(String name) {
    return NOTHING;
  }

  public static Region atomic() {
    return NOTHING;
  }

  public static Region task() {
    return NOTHING;
  }

  public static Region taskgroup() {
    return NOTHING;
  }

  public static void loop() {}

  public static void sharedLoop() {}

  public static void barrier() {}

  public static void taskwait() {}

  public static void taskyield() {}

  public static void cancel() {}
}
