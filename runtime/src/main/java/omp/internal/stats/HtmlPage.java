package omp.internal.stats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import omp.internal.json.Json;
import omp.tool.SourceLocation;

/**
 * The self-contained web page. The user's names reach it only as JSON, which its script shows only
 * as text. Each thread's timeline is a Base64 block, so that a million events load in a moment.
 */
final class HtmlPage {
  /** The places that timeline pieces refer to, numbered from 1. */
  private final Map<SourceLocation, Integer> placeNumbers = new HashMap<>();

  private final List<Object> places = new ArrayList<>();

  private HtmlPage() {}

  static void write(Profile profile, RunInfo run, Writer out) throws IOException {
    HtmlPage page = new HtmlPage();
    out.write(resource("page.html").replace("/* page.css */", resource("page.css")));
    List<Object> threads = new ArrayList<>();
    for (ThreadProfile thread : profile.threads()) {
      out.write("<script type=\"text/plain\" id=\"thread-" + thread.id() + "\">");
      out.write(page.encode(thread.timeline()));
      out.write("</script>\n");
      threads.add(Map.of("id", thread.id(), "name", thread.name(), "end", thread.timeline().end()));
    }
    List<SiteRow> rows = profile.rows();
    Map<String, Object> data = new HashMap<>();
    data.put("program", run.program());
    data.put("header", run.header());
    data.put("elapsed", profile.elapsed());
    data.put("end", profile.timelineEnd());
    data.put("note", profile.timelineNote());
    data.put("advice", Advice.of(rows, profile.elapsed(), run.processors()));
    data.put("rows", rows.stream().map(page::row).toList());
    data.put("threads", threads);
    data.put("places", page.places);
    data.put("activities", Stream.of(Activity.values()).map(activity -> activity.label).toList());
    data.put(
        "timers",
        Timer.ALL.stream()
            .map(timer -> Map.of("name", timer, "activity", timer.activity.ordinal()))
            .toList());
    out.write("<script type=\"application/json\" id=\"data\">" + Json.of(data) + "</script>\n");
    out.write("<script>\n" + resource("timeline.js") + resource("page.js") + "</script>\n");
  }

  private Map<String, Object> row(SiteRow row) {
    return Map.of(
        "place",
        placeNumber(row.location()),
        "calls",
        row.calls(),
        "threads",
        row.threads(),
        "time",
        row.time(),
        "mean",
        row.meanTime(),
        "imbalance",
        row.imbalance(),
        "waiting",
        row.waiting(),
        "overhead",
        row.share(Activity.OVERHEAD));
  }

  private int placeNumber(SourceLocation at) {
    return placeNumbers.computeIfAbsent(
        at,
        added -> {
          places.add(
              Map.of(
                  "location",
                  added.toString(),
                  "directive",
                  added.directive(),
                  "method",
                  added.method()));
          return places.size();
        });
  }

  /** From the last piece to the first, four varints each: gap after it, length, timer, place. */
  private String encode(Timeline timeline) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    long[] cursor = {timeline.end()};
    timeline.flattenBackwards(
        span -> true,
        piece -> {
          writeVarint(bytes, cursor[0] - piece.stop());
          writeVarint(bytes, piece.stop() - piece.start());
          writeVarint(bytes, piece.timer().ordinal());
          writeVarint(bytes, piece.location() == null ? 0 : placeNumber(piece.location()));
          cursor[0] = piece.start();
        });
    return Base64.getEncoder().encodeToString(bytes.toByteArray());
  }

  private static void writeVarint(ByteArrayOutputStream bytes, long value) {
    long rest = value;
    for (; rest > 0x7f; rest >>>= 7) {
      bytes.write((int) (rest & 0x7f) | 0x80);
    }
    bytes.write((int) rest);
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = requireNonNull(HtmlPage.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
