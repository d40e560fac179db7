package omp.agent.boot;

import omp.internal.spi.Log;

/** Starts Log4j at the first message, since that takes longer than a short program runs. */
final class LazyLog implements Log.Backend {
  @Override
  public void write(Log.Level level, String line) {
    Started.BACKEND.write(level, line);
  }

  private static final class Started {
    static final Log.Backend BACKEND =
        PrivateLoader.create("omp.agent.log.Log4jBackend", Log.Backend.class);
  }
}
