package omp.internal.hook;

import java.util.ArrayList;
import java.util.List;
import omp.internal.config.Settings;
import omp.internal.stats.Statistics;
import omp.tool.Tool;
import org.jspecify.annotations.Nullable;

/** Who gets events: the statistics, the flight recorder and at most one tool of the user's. */
final class Tools {
  /** Replaced whole under this class's monitor; read at every event. */
  static volatile Tool[] active = {};

  /** Written once, during {@link #start}. */
  static volatile @Nullable GuardedTool user;

  /** Written once under this class's monitor. */
  private static volatile @Nullable Tool flightRecorder;

  /** Held while tools start, so that a second caller's first events are not lost. */
  private static final Object STARTING = new Object();

  private static boolean started;

  private Tools() {}

  /** Not a static initialiser: a tool's own start may use the runtime, on many threads. */
  static void start() {
    if (!Hooks.ON) {
      return;
    }
    synchronized (STARTING) {
      if (started) {
        return;
      }
      started = true;
      if (Settings.STATS) {
        add(Statistics.start());
      }
      user = ToolSearch.find();
      try {
        Runtime.getRuntime().addShutdownHook(new Finisher());
      } catch (IllegalStateException alreadyExiting) {
        // The first construct ran in a shutdown hook: no later moment is left to report in.
        return;
      }
    }
  }

  /** Called at each fork once the JVM's recorder is in use; returns whether it wants regions. */
  static boolean flightRecorderListens() {
    if (flightRecorder == null) {
      addFlightRecorder();
    }
    return FlightTool.isRecording();
  }

  private static synchronized void addFlightRecorder() {
    if (flightRecorder == null) {
      Tool tool = FlightTool.create();
      add(tool);
      flightRecorder = tool;
    }
  }

  static synchronized void add(Tool tool) {
    List<Tool> tools = new ArrayList<>(List.of(active));
    tools.add(tool);
    active = tools.toArray(new Tool[0]);
  }

  static synchronized void remove(Tool tool) {
    List<Tool> tools = new ArrayList<>();
    for (Tool other : active) {
      if (other != tool) {
        tools.add(other);
      }
    }
    active = tools.toArray(new Tool[0]);
  }

  private static final class Finisher extends Thread {
    Finisher() {
      super(null, null, "omp-tools-exit", 0, false);
      setContextClassLoader(Finisher.class.getClassLoader());
    }

    @Override
    public void run() {
      GuardedTool tool = user;
      if (tool != null) {
        tool.finish();
      }
      for (Tool builtIn : active) {
        builtIn.finish();
      }
    }
  }
}
