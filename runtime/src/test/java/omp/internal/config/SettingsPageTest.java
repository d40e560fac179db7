package omp.internal.config;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Keeps the table in docs/settings.md equal to {@link Variable}. */
class SettingsPageTest {
  private static final Path PAGE = Path.of("../docs/settings.md");
  private static final String BEGIN = "<!-- Generated from Variable.java: begin -->\n";
  private static final String END = "<!-- Generated: end -->";

  @Test
  void pageHoldsTheTable() throws IOException {
    String page = Files.readString(PAGE).replace("\r\n", "\n");
    String expected =
        page.substring(0, page.indexOf(BEGIN) + BEGIN.length())
            + table()
            + page.substring(page.indexOf(END));
    if (Boolean.getBoolean("docs.update")) {
      Files.writeString(PAGE, expected);
    }
    assertEquals(
        expected,
        Files.readString(PAGE).replace("\r\n", "\n"),
        "Run: mvn -pl runtime test -Dtest=SettingsPageTest -Ddocs.update");
  }

  private static String table() {
    StringBuilder table = new StringBuilder("| Variable | Values | Default | Meaning |\n");
    table.append("|---|---|---|---|\n");
    for (Variable variable : Variable.values()) {
      String values = variable.grammar == Grammar.FLAG ? "boolean" : variable.grammar.forms;
      table.append(
          "| `%s` | %s | %s | %s |\n"
              .formatted(variable, cell(values), defaultOf(variable), cell(meaning(variable))));
    }
    return table.toString();
  }

  private static String defaultOf(Variable variable) {
    if (variable.defaultValue == null) {
      return "unset";
    }
    String shown = Values.format(variable.grammar, variable.defaultValue, "");
    return shown.isEmpty() ? "processor count" : "`" + shown + "`";
  }

  private static String meaning(Variable variable) {
    String rivals =
        variable.rivals.stream().map(rival -> "`" + rival + "`").collect(Collectors.joining(", "));
    return (variable.grammar == Grammar.IGNORED ? "No effect. " : "")
        + variable.meaning
        + (rivals.isEmpty() ? "" : " Loses to " + rivals + ".");
  }

  private static String cell(String text) {
    return text.replace("|", "\\|");
  }
}
