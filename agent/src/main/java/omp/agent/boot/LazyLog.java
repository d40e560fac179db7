package omp.agent.boot;

import omp.internal.spi.Log;

/** Starts Log4j at the first message, since that takes longer than a short program runs. */
final class LazyLog implements Log.Backend {
  @Override
  public void write(Log.Level level, String line) {
    Started.BACKEND.write(level, line);
  }

  private static final class Started {
    static final Log.Backend BACKEND = start();

    private static Log.Backend start() {
      try {
        return PrivateLoader.create("omp.agent.log.Log4jBackend", Log.Backend.class);
      } catch (LinkageError lacksModules) {
        // Log4j needs java.desktop and java.xml, which a linked runtime often leaves out.
        return (level, line) -> System.err.println(line);
      }
    }
  }
}
