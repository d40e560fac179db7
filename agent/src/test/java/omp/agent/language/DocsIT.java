package omp.agent.language;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import omp.agent.harness.Product;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Every Java example of the language's manual prints what its comment says, or gives the compile
 * error that it says. An example is paragraphs of members, if any, and then statements.
 */
class DocsIT {
  private static final List<String> PAGES =
      List.of("directives", "markers", "sharing", "tasks", "migrating");
  private static final Pattern EXAMPLE = Pattern.compile("(?ms)^```java\n(.*?)^```");
  private static final Pattern MEMBERS = Pattern.compile("(?s)^((static|record) .*?\n\n)*");
  private static final Pattern PRINT = Pattern.compile("System.out.println\\((.*)\\); // (.*)");
  private static final Pattern ERROR = Pattern.compile("// compile error: (.*)");

  @TestFactory
  List<DynamicNode> examplesDoWhatTheySay(@TempDir Path folder) throws IOException {
    var text = new StringBuilder("\n");
    for (String page : PAGES) {
      String markdown = Files.readString(Product.checkout().resolve("docs/" + page + ".md"));
      for (MatchResult example : EXAMPLE.matcher(markdown).results().toList()) {
        long line = markdown.substring(0, example.start()).lines().count() + 1;
        text.append("### %s.md:%d\n".formatted(page, line)).append(asCase(example.group(1)));
      }
    }
    return Trial.of(folder, Case.parse(text.toString()), Route.JAVAC);
  }

  private static String asCase(String example) {
    Matcher error = ERROR.matcher(example);
    if (error.find()) {
      return "# rejects: " + error.group(1) + "\n" + error.replaceFirst("// here") + "return 0;\n";
    }
    String members = MEMBERS.matcher(example).results().findFirst().orElseThrow().group();
    Matcher print = PRINT.matcher(example.substring(members.length()));
    if (!print.find()) {
      throw new AssertionError("An example must say what it prints:\n" + example);
    }
    return """
    # threads: 1 3
    # env: OMP_CANCELLATION=true
    # returns: %s
    Object printed = null;
    %sreturn printed;
    ---
    %s
    """
        .formatted(print.group(2), print.replaceFirst("printed = $1;"), members);
  }
}
