package omp.agent.language;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A small program and what must come of it.
 *
 * <p>In a case file, a case starts with {@code ### name}. Its lines are the body of {@code static
 * Object run()}, and lines after {@code ---} are further members of its class. It must print
 * nothing, and return what the same code returns with no pragmas and no agent, unless it says
 * otherwise:
 *
 * <pre>
 * # returns: TEXT      the right result
 * # rejects: WORD...   a compile error that has each word
 * # hints: WORD...     a compiler warning that has each word
 * # warns: WORD...     one warning at run time that has each word
 * # threads: N...      the team sizes to try (default 1 2 3 7)
 * # env: NAME=VALUE    one more environment variable
 * # java: N            the least Java release that compiles it
 * # needs: lines       the class file must have line numbers
 * </pre>
 *
 * A message must name the line that ends in {@code // here}, if there is one. A case that calls
 * {@code seen()} must reach it from more than one thread when the team allows: the first call waits
 * for a second thread, so it must be made where one can come.
 */
record Case(String name, String className, Map<String, String> notes, String code) {
  private static final String HEADER =
      "import java.math.*; import java.util.*; import java.util.concurrent.*;"
          + " import java.util.concurrent.atomic.*; import omp.*; import static omp.Clause.*;"
          + " public class %s { static void seen() { Driver.seen(); }"
          + " public static Object run() throws Throwable {\n";
  private static final Pattern NOTE = Pattern.compile("# (\\w+): (.*)");
  private static final Pattern PRAGMA =
      Pattern.compile("^\\h*//\\h*(#\\h*(pragma\\h+)?)?omp\\b.*$", Pattern.MULTILINE);

  static List<Case> parse(String text) {
    var cases = new ArrayList<Case>();
    for (String entry : Pattern.compile("(?m)^### ").splitAsStream(text).skip(1).toList()) {
      List<String> lines = entry.lines().toList();
      var notes = new HashMap<String, String>();
      var code = new StringBuilder();
      for (String line : lines.subList(1, lines.size())) {
        Matcher note = NOTE.matcher(line);
        if (note.matches()) {
          notes.put(note.group(1), note.group(2));
        } else {
          code.append(line).append('\n');
        }
      }
      cases.add(new Case(lines.get(0), "Case" + cases.size(), notes, code.toString()));
    }
    return cases;
  }

  String source() {
    String members = code.contains("\n---\n") ? code.replace("\n---\n", "\n}\n") : code + "}\n";
    return HEADER.formatted(className) + members + "}\n";
  }

  String sourceWithoutPragmas() {
    return PRAGMA.matcher(source()).replaceAll("");
  }

  boolean hasPragmas() {
    return PRAGMA.matcher(code).find() || code.contains("//#omp");
  }

  boolean says(String note) {
    return notes.containsKey(note);
  }

  int leastJava() {
    return Integer.parseInt(notes.getOrDefault("java", "17"));
  }

  boolean mustUseSeveralThreads() {
    return code.contains("seen()");
  }

  List<String> teamSizes() {
    return List.of(notes.getOrDefault("threads", "1 2 3 7").split(" "));
  }

  Map<String, String> environment(String teamSize) {
    var variables = new HashMap<>(Map.of("OMP_NUM_THREADS", teamSize));
    if (says("env")) {
      String[] pair = notes.get("env").split("=", 2);
      variables.put(pair[0], pair[1]);
    }
    return variables;
  }

  /** Whether the message has each word of the note, and the marked line. */
  boolean isDescribedBy(String note, String message) {
    var words = new ArrayList<>(List.of(notes.get(note).split(" ")));
    markedLine().ifPresent(line -> words.add(className + ".java:" + line));
    return words.stream()
        .map(word -> Pattern.compile("\\b" + Pattern.quote(word) + "\\b"))
        .allMatch(word -> word.matcher(message).find());
  }

  private OptionalInt markedLine() {
    List<String> lines = source().lines().toList();
    return IntStream.rangeClosed(1, lines.size())
        .filter(line -> lines.get(line - 1).endsWith("// here"))
        .findFirst();
  }
}
