package omp.agent.tools;

import static omp.agent.tools.Programs.assertHolds;
import static omp.agent.tools.Programs.installed;
import static omp.agent.tools.Programs.read;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import omp.agent.harness.Sandbox;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TimelinesIT {
  /** Uses the page as a person would, and leaves what it saw in the document. */
  private static final String VISIT =
      """
      <script>
        const seen = document.body.dataset;
        const canvas = byId("timeline");
        const pixels = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
        const count = (colour) => new Uint32Array(pixels.buffer).filter((pixel) => pixel === colour).length;
        seen.painted = count(0xff779e1b) > 1000 && count(0xff2ea2f0) > 1000;
        const whole = timeline.span;
        byId("zoom-in").click();
        seen.zoom = whole / timeline.span;
        seen.tip = timeline.describe(0, 30).includes("</" + "script><img");
        seen.images = document.images.length;
        for (const script of [...document.scripts]) script.remove();
      </script>
      """;

  private static Programs programs;
  @TempDir Path folder;

  @BeforeAll
  static void compile(@TempDir Path shared) {
    programs = Programs.compile(shared, "Workloads.java");
  }

  @Test
  void ploticusDrawsTheEvents() throws IOException {
    programs
        .launch(folder, "Workloads", "oddName", "nested", "uneven")
        .env("KMP_STATS_EVENTS", "1")
        .run()
        .succeeded();
    List<String> events = read(folder.resolve("events.dat")).lines().toList();
    assertTrue(events.size() > 20);
    events.forEach(
        line -> assertTrue(line.matches("\\d+ [\\d.]+ [\\d.]+ [01]\\.\\d \\S+ OMP_\\w+"), line));
    assertHolds(read(folder.resolve("events.plt")), "pathname: events.dat");
    assertDrawn();
  }

  @Test
  void ploticusDrawsMoreEventsThanItCanReadAndFromAnyFileName() throws IOException {
    programs
        .launch(folder, "Workloads", "many", "uneven")
        .env(Map.of("KMP_STATS_EVENTS", "1", "KMP_STATS_EVENTS_FILE", "@a #b $(c).dat"))
        .run()
        .succeeded();
    assertTrue(read(folder.resolve("@a #b $(c).dat")).lines().count() > 20_000);
    assertFalse(read(folder.resolve("events.plt")).contains("$(c)"));
    assertDrawn();
  }

  /** The bars of work and of waiting must cover far more than their samples in the legend. */
  private void assertDrawn() throws IOException {
    new Sandbox(folder)
        .command(installed("ploticus"), "-png", "-o", "events.png", "events.plt")
        .run()
        .silent();
    BufferedImage image = ImageIO.read(folder.resolve("events.png").toFile());
    int[] pixels =
        image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
    for (int colour : new int[] {0x2d8c56, 0xf29e26}) {
      assertTrue(
          Arrays.stream(pixels).filter(pixel -> (pixel & 0xffffff) == colour).count() > 2000);
    }
  }

  @Test
  void theTraceIsJsonWithARowForEachThread() {
    programs
        .launch(folder, "Workloads", "oddName", "loop")
        .env("KMP_STATS_TRACE_FILE", "trace.json")
        .run()
        .printed("0 1");
    JsonValue events = trace();
    List<JsonValue> regions = events.where("name", "OMP_parallel");
    assertEquals(2, regions.size());
    assertNotEquals(regions.get(0).get("tid"), regions.get(1).get("tid"));
    assertEquals(
        programs.at("Workloads.java", "loop"), regions.get(1).get("args").get("location").text());
    assertHolds(
        events.where("name", "thread_name").get(0).get("args").get("name").text(),
        "</script>",
        "\n#proc print,=1+1 é");
  }

  @Test
  void theBufferIsBoundedAndTheReportSaysSo() {
    programs
        .launch(folder, "Workloads", "many")
        .env(Map.of("KMP_STATS_TRACE_FILE", "trace.json", "KMP_STATS_EVENTS_LIMIT", "500"))
        .run()
        .succeeded()
        .said(" dropped. The buffer of 500 was full");
    int events = trace().items().size();
    assertTrue(events >= 500 && events < 520, events + " events");
  }

  private JsonValue trace() {
    return JsonValue.parse(read(folder.resolve("trace.json"))).get("traceEvents");
  }

  @Test
  void thePageDrawsZoomsAndKeepsNamesAsText() {
    programs
        .launch(folder, "-XX:ActiveProcessorCount=2", "Workloads", "oddName", "loop", "uneven")
        .env("KMP_STATS_HTML_FILE", "page.html")
        .run()
        .succeeded();
    var box = new Sandbox(folder).write("visit.html", read(folder.resolve("page.html")) + VISIT);
    var command =
        new ArrayList<>(
            List.of(
                installed("chromium"),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=" + folder.resolve("browser"),
                "--dump-dom",
                folder.resolve("visit.html").toUri().toString()));
    if (System.getProperty("user.name").equals("root")) {
      command.add(1, "--no-sandbox");
    }
    assertHolds(
        box.command(command.toArray(String[]::new)).run().succeeded().out(),
        "<title>Workloads: OpenMP profile</title>",
        "data-painted=\"true\" data-zoom=\"2\" data-tip=\"true\" data-images=\"0\"",
        "<li>thread 1 waited ",
        "<button>" + programs.at("Workloads.java", "uneven") + "</button>");
  }
}
