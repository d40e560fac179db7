package omp.internal.stats;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import omp.internal.config.Settings;
import omp.internal.place.AffinityFormat;
import omp.internal.place.Machine;
import omp.internal.place.Position;

/** Which run a report describes: for its header, and for the names of its files. */
record RunInfo(
    String program, long pid, LocalDateTime time, int processors, Map<String, String> header) {
  private static final Pattern SOURCE_LAUNCH =
      Pattern.compile(
          "jdk\\.compiler/\\S+ (?:.*?[/\\\\])??([^/\\\\ ]+)\\.java(?: .*)?", Pattern.DOTALL);
  private static final Pattern JAR_LAUNCH = Pattern.compile("(.*?\\.jar)(?: .*)?", Pattern.DOTALL);

  static RunInfo ofThisProcess() {
    LocalDateTime time = LocalDateTime.now(ZoneId.systemDefault()).withNano(0);
    String program = mainClass(System.getProperty("sun.java.command", ""));
    Map<String, String> header = new LinkedHashMap<>();
    header.put("Time of run", time.format(DateTimeFormatter.ISO_LOCAL_DATE_TIME));
    header.put("Program", program);
    header.put("Hostname", AffinityFormat.expand("%H", new Position(0, 0, 1, -1, 0, 1)));
    header.put("CPU", cpuModel() + ", " + Machine.PROCESSORS + " processors");
    header.put("Java", System.getProperty("java.vm.name") + " " + Runtime.version());
    for (String name : List.of("KMP_HW_SUBSET", "KMP_AFFINITY", "KMP_BLOCKTIME", "KMP_LIBRARY")) {
      header.put(name, Settings.shown(name));
    }
    return new RunInfo(program, ProcessHandle.current().pid(), time, Machine.PROCESSORS, header);
  }

  /** Replaces {@code %p}, {@code %e} and {@code %t}; any other character after a % is itself. */
  String expand(String fileName) {
    return Pattern.compile("%(.)")
        .matcher(fileName)
        .replaceAll(
            field ->
                Matcher.quoteReplacement(
                    switch (field.group(1)) {
                      case "p" -> Long.toString(pid);
                      case "e" -> program;
                      case "t" ->
                          time.format(
                              DateTimeFormatter.ofPattern("yyyy-MM-dd-HHmmss", Locale.ROOT));
                      default -> field.group(1);
                    }));
  }

  /** Finds the main class in what the launcher was given: a class, module, jar or source file. */
  static String mainClass(String command) {
    Matcher source = SOURCE_LAUNCH.matcher(command);
    if (source.matches()) {
      return source.group(1);
    }
    Matcher jar = JAR_LAUNCH.matcher(command);
    if (jar.matches() && new File(jar.group(1)).isFile()) {
      try (JarFile file = new JarFile(jar.group(1))) {
        Manifest manifest = file.getManifest();
        String name =
            manifest == null
                ? null
                : manifest.getMainAttributes().getValue(Attributes.Name.MAIN_CLASS);
        return mainClass(name == null ? "" : name.replace('/', '.'));
      } catch (IOException unreadable) {
        return "java";
      }
    }
    String first = command.split(" ", 2)[0];
    return first.isEmpty() ? "java" : first.substring(first.lastIndexOf('/') + 1);
  }

  private static String cpuModel() {
    String fallback =
        System.getenv().getOrDefault("PROCESSOR_IDENTIFIER", System.getProperty("os.arch"));
    try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
      return lines
          .filter(line -> line.startsWith("model name"))
          .map(line -> line.substring(line.indexOf(':') + 1).strip())
          .findFirst()
          .orElse(fallback);
    } catch (IOException notLinux) {
      return fallback;
    }
  }
}
