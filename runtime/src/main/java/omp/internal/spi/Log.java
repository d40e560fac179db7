package omp.internal.spi;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The runtime's messages. They go to standard error unless a backend is installed. */
public final class Log {
  /** How much a message matters. */
  public enum Level {
    INFO,
    WARNING
  }

  /** Takes the messages. Any thread may call it. */
  public interface Backend {
    /** Writes one line, which already has its {@code OMP:} prefix. */
    void write(Level level, String line);
  }

  private static final Set<String> WARNED = ConcurrentHashMap.newKeySet();

  // Written by any thread; volatile.
  private static volatile @Nullable Backend backend;
  private static volatile boolean muted;

  private Log() {}

  /** Sends later messages to the backend, or to standard error if it is null. */
  public static void install(@Nullable Backend newBackend) {
    backend = newBackend;
  }

  /** Turns warnings off, or on again. Information that the user asked for is never muted. */
  public static void muteWarnings(boolean mute) {
    muted = mute;
  }

  /** Reports a problem that the program survives. */
  public static void warn(String text) {
    if (!muted) {
      write(Level.WARNING, "OMP: Warning: " + text);
    }
  }

  /** Warns, unless there has been a warning under this key. Keys must come from a bounded set. */
  public static void warnOnce(String key, String text) {
    if (WARNED.add(key)) {
      warn(text);
    }
  }

  /** Reports something that is no problem. */
  public static void info(String text) {
    write(Level.INFO, "OMP: Info: " + text);
  }

  private static void write(Level level, String line) {
    Backend current = backend;
    if (current == null) {
      System.err.println(line);
    } else {
      current.write(level, line);
    }
  }
}
