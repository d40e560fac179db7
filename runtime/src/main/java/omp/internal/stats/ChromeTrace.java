package omp.internal.stats;

import java.io.IOException;
import java.io.Writer;
import java.util.HashMap;
import java.util.Map;
import omp.internal.json.Json;
import omp.tool.SourceLocation;

/** The timeline in Chrome's trace event format, which Perfetto opens. */
final class ChromeTrace {
  private ChromeTrace() {}

  static void write(Profile profile, RunInfo run, Writer out) throws IOException {
    out.write("{\"displayTimeUnit\":\"ns\",\"otherData\":");
    out.write(Json.of(Map.of("header", run.header(), "timeline", profile.timelineNote())));
    out.write(",\"traceEvents\":[\n" + name("process_name", run, 0, run.program()));
    Map<SourceLocation, String> arguments = new HashMap<>();
    for (ThreadProfile thread : profile.threads()) {
      // Viewers take thread 0 for the kernel's idle task.
      long tid = thread.id() + 1;
      out.write(
          ",\n" + name("thread_name", run, tid, "Thread " + thread.id() + ": " + thread.name()));
      String common = ",\n{\"ph\":\"X\",\"pid\":" + run.pid() + ",\"tid\":" + tid + ",\"name\":\"";
      // Backwards, so that of two spans that start together the outer one comes first.
      for (int i = thread.timeline().size() - 1; i >= 0; i--) {
        Span span = thread.timeline().get(i);
        out.write(common + span.timer() + "\",\"ts\":" + Numbers.fixed(span.start(), 3));
        out.write(",\"dur\":" + Numbers.fixed(span.stop() - span.start(), 3));
        if (span.location() != null) {
          out.write(arguments.computeIfAbsent(span.location(), ChromeTrace::arguments));
        }
        out.write('}');
      }
    }
    out.write("\n]}\n");
  }

  private static String arguments(SourceLocation at) {
    return ",\"args\":" + Json.of(Map.of("location", at.toString(), "directive", at.directive()));
  }

  private static String name(String kind, RunInfo run, long tid, String name) {
    return Json.of(
        Map.of(
            "ph", "M", "name", kind, "pid", run.pid(), "tid", tid, "args", Map.of("name", name)));
  }
}
