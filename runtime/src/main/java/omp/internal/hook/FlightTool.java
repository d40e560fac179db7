package omp.internal.hook;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import omp.tool.RegionInfo;
import omp.tool.Slot;
import omp.tool.SourceLocation;
import omp.tool.ThreadInfo;
import omp.tool.Tool;

/** Makes each region a Flight Recorder event. Loaded only after {@link FlightSignal} is raised. */
final class FlightTool implements Tool {
  private static final Slot<RegionEvent> EVENT = new Slot<>();

  @Name("omp.Region")
  @Label("OpenMP Region")
  @Category("OpenMP")
  @Description("A parallel or teams region, from fork to join, on the thread that met it")
  @StackTrace(false)
  static final class RegionEvent extends Event {
    @Label("Directive")
    String directive = "";

    @Label("File")
    String file = "";

    @Label("Method")
    String method = "";

    @Label("Line")
    int line;

    @Label("Requested Size")
    int requestedSize;

    @Label("Team Size")
    int teamSize;
  }

  private FlightTool() {}

  /** Typed as a tool, so that verifying the caller does not load this class. */
  static Tool create() {
    return new FlightTool();
  }

  static boolean isRecording() {
    return new RegionEvent().isEnabled();
  }

  @Override
  public void parallelBegin(ThreadInfo thread, RegionInfo region) {
    RegionEvent event = new RegionEvent();
    if (event.isEnabled()) {
      region.set(EVENT, event);
      event.begin();
    }
  }

  @Override
  public void parallelEnd(ThreadInfo thread, RegionInfo region) {
    RegionEvent event = region.get(EVENT);
    if (event != null) {
      SourceLocation location = region.location();
      event.directive = location.directive();
      event.file = location.file();
      event.method = location.method();
      event.line = location.line();
      event.requestedSize = region.requestedSize();
      event.teamSize = region.teamSize();
      event.commit();
    }
  }
}
