package omp.internal.config;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The effective value of every variable: a pure function of what the user set. It does not change
 * once {@link #of} has returned.
 */
public final class Configuration {
  private static final int LONGEST_QUOTE = 200;

  private final Map<String, String> given;
  private final @Nullable Object[] chosen = new Object[Variable.values().length];
  private final List<String> warnings = new ArrayList<>();

  private Configuration(Map<String, String> given) {
    this.given = given;
  }

  /** Reads raw values, which are keyed by variable name. */
  public static Configuration of(Map<String, String> given) {
    Configuration config = new Configuration(given);
    if (!given.isEmpty()) {
      for (Variable variable : Variable.values()) {
        config.read(variable);
      }
      for (String name : given.keySet()) {
        config.checkSpelling(name);
      }
      Implications.apply(config);
    }
    return config;
  }

  /** Returns what was wrong with the settings, one message for each variable at fault. */
  public List<String> warnings() {
    return flag(Variable.KMP_WARNINGS) ? warnings : List.of();
  }

  /** Tells whether the user chose the value, directly or through another variable. */
  public boolean isSet(Variable variable) {
    return chosen[variable.ordinal()] != null;
  }

  /** Returns the value, of the type that the variable's grammar gives, or null if it has none. */
  public <T> @Nullable T optional(Variable variable, Class<T> type) {
    Object value = chosen[variable.ordinal()];
    return type.cast(value == null ? variable.defaultValue : value);
  }

  /** Returns the value of a variable that has a default. */
  public <T> T get(Variable variable, Class<T> type) {
    return Objects.requireNonNull(optional(variable, type));
  }

  /** Returns a Boolean value. */
  public boolean flag(Variable variable) {
    return get(variable, Boolean.class);
  }

  /** Returns an Integer value. */
  public int number(Variable variable) {
    return get(variable, Integer.class);
  }

  /** Returns a String value, or null. */
  public @Nullable String text(Variable variable) {
    return optional(variable, String.class);
  }

  /** Tells whether the value is this keyword. */
  public boolean is(Variable variable, String keyword) {
    return keyword.equals(text(variable));
  }

  /** Returns a list of Integers. */
  @SuppressWarnings("unchecked") // The grammar fixes the type of the items.
  public List<Integer> numbers(Variable variable) {
    return get(variable, List.class);
  }

  /** Returns a list of keywords. */
  @SuppressWarnings("unchecked") // The grammar fixes the type of the items.
  public List<String> words(Variable variable) {
    return get(variable, List.class);
  }

  /** Returns KMP_AFFINITY, whose modifiers also apply when another variable does the binding. */
  public KmpAffinity affinity() {
    return Objects.requireNonNullElse(
        optional(Variable.KMP_AFFINITY, KmpAffinity.class), KmpAffinity.DEFAULT);
  }

  /** Tells whether threads are to be bound to places. */
  public boolean binds() {
    return !words(Variable.OMP_PROC_BIND).get(0).equals("false");
  }

  Map<String, String> given() {
    return given;
  }

  void choose(Variable variable, @Nullable Object value) {
    chosen[variable.ordinal()] = value;
  }

  static String detail(BadValue fault) {
    String detail = fault.getMessage();
    return detail == null || detail.isEmpty() ? "" : ", as " + detail;
  }

  private String givenText(Variable variable) {
    return Environment.clean(given.getOrDefault(variable.name(), ""));
  }

  private void read(Variable variable) {
    String text = givenText(variable);
    if (text.isEmpty()) {
      return;
    }
    String subject = variable + "=" + quote(text);
    for (Variable rival : variable.rivals) {
      if (rival == Variable.KMP_AFFINITY
          ? affinity().type() != null
          : !givenText(rival).isEmpty()) {
        warnings.add(subject + " is ignored, as " + rival + " is set. Unset one of them.");
        return;
      }
    }
    List<String> remarks = new ArrayList<>();
    try {
      choose(variable, Values.parse(variable.grammar, text, remarks));
      if (!remarks.isEmpty()) {
        warnings.add(subject + ": " + String.join("; ", remarks) + ".");
      }
    } catch (BadValue e) {
      warnings.add(
          subject + " is ignored" + detail(e) + ". Expected " + variable.grammar.forms + ".");
    }
  }

  private void checkSpelling(String name) {
    if (Variable.named(name) != null) {
      return;
    }
    for (Variable variable : Variable.values()) {
      if (Environment.oneTypoApart(name, variable.name())) {
        warnings.add(name + " is not a setting, and is ignored. Did you mean " + variable + "?");
        return;
      }
    }
  }

  /** Quotes the user's text within one line of a message. */
  static String quote(String text) {
    String line = text.replace("\n", "\\n").replace("\r", "\\r");
    return '"'
        + (line.length() > LONGEST_QUOTE ? line.substring(0, LONGEST_QUOTE) + "..." : line)
        + '"';
  }
}
