package omp.internal.config;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The texts of OMP_DISPLAY_ENV, KMP_SETTINGS and KMP_VERSION, in libomp's layout. */
public final class Displays {
  private static final String OPENMP_VERSION = "202111";
  private static final String UNDEFINED = "value is not defined";

  private final Configuration config;
  private final int processors;
  private final int defaultTeam;

  /** Takes the settings, and the counts that stand for the defaults which depend on the machine. */
  public Displays(Configuration config, int processors, int defaultTeam) {
    this.config = config;
    this.processors = processors;
    this.defaultTeam = defaultTeam;
  }

  /** Returns all the displays that the settings ask for. */
  public String requested() {
    return (config.flag(Variable.KMP_VERSION) ? version() : "")
        + (config.flag(Variable.KMP_SETTINGS) ? settings() : "")
        + (config.is(Variable.OMP_DISPLAY_ENV, "false")
            ? ""
            : environment(config.is(Variable.OMP_DISPLAY_ENV, "verbose")));
  }

  /** Returns the OMP_ variables, and the others too if verbose. */
  public String environment(boolean verbose) {
    StringBuilder text = new StringBuilder("\nOPENMP DISPLAY ENVIRONMENT BEGIN\n");
    text.append("   _OPENMP='" + OPENMP_VERSION + "'\n");
    for (Variable variable : sorted()) {
      if (verbose || (variable.name().startsWith("OMP_") && variable.grammar != Grammar.IGNORED)) {
        text.append("  [host] ").append(line(variable, true)).append('\n');
      }
    }
    return withSystemNewlines(text.append("OPENMP DISPLAY ENVIRONMENT END\n\n"));
  }

  /** Returns the effective value of one variable. */
  public String shown(Variable variable) {
    return Objects.requireNonNullElse(value(variable), UNDEFINED);
  }

  private String settings() {
    StringBuilder text = new StringBuilder("\nUser settings:\n\n");
    new TreeMap<>(config.given())
        .forEach((name, raw) -> text.append("   " + name + "=" + raw + "\n"));
    text.append("\nEffective settings:\n\n");
    for (Variable variable : sorted()) {
      text.append("   ").append(line(variable, false)).append('\n');
    }
    return withSystemNewlines(text.append('\n'));
  }

  private String version() {
    String release = Displays.class.getPackage().getImplementationVersion();
    return withSystemNewlines(
        new StringBuilder()
            .append("omp-agent version: " + Objects.requireNonNullElse(release, "unknown") + "\n")
            .append("omp-agent API version: 5.2 (" + OPENMP_VERSION + ")\n")
            .append("omp-agent JVM: " + System.getProperty("java.vm.name") + " ")
            .append(Runtime.version() + "\n")
            .append("omp-agent system: " + System.getProperty("os.name") + " ")
            .append(System.getProperty("os.arch") + ", " + processors + " processors\n"));
  }

  private String line(Variable variable, boolean standardStyle) {
    String value = value(variable);
    String note = variable.grammar == Grammar.IGNORED ? " (has no effect)" : "";
    if (value == null) {
      return variable + ": " + UNDEFINED + note;
    }
    boolean capitals =
        variable.grammar == Grammar.WAIT_POLICY
            || (standardStyle
                && (variable.grammar == Grammar.FLAG || variable.grammar == Grammar.DISPLAY));
    String cased = capitals ? value.toUpperCase(Locale.ROOT) : value;
    return variable + "=" + (standardStyle ? "'" + cased + "'" : cased) + note;
  }

  private @Nullable String value(Variable variable) {
    Object value =
        variable == Variable.KMP_AFFINITY
            ? config.affinity()
            : config.optional(variable, Object.class);
    int all = variable == Variable.OMP_NUM_THREADS ? defaultTeam : processors;
    return value == null ? null : Values.format(variable.grammar, value, Integer.toString(all));
  }

  private static List<Variable> sorted() {
    return Arrays.stream(Variable.values()).sorted(Comparator.comparing(Variable::name)).toList();
  }

  private static String withSystemNewlines(StringBuilder text) {
    return text.toString().replace("\n", System.lineSeparator());
  }
}
