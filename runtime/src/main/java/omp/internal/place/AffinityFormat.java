package omp.internal.place;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import omp.internal.config.Settings;
import omp.internal.config.Variable;
import omp.internal.spi.CpuLists;
import omp.internal.spi.PlatformException;
import omp.internal.spi.Platforms;
import org.jspecify.annotations.Nullable;

/** OMP_AFFINITY_FORMAT: text with fields of the form {@code %[0][.][width]name}. */
public final class AffinityFormat {
  private static final Pattern FIELD =
      Pattern.compile("%(?:%|(0?)(\\.?)([0-9]*+)(?:\\{(\\w*+)}?|(.?)))", Pattern.DOTALL);
  private static final int WIDEST = 1024;
  private static final String UNDEFINED = "undefined";

  // Written by any thread; volatile.
  private static volatile String current =
      Settings.ALL.get(Variable.OMP_AFFINITY_FORMAT, String.class);

  private AffinityFormat() {}

  /** Returns the format in force. */
  public static String get() {
    return current;
  }

  /** Replaces the format in force. */
  public static void set(String format) {
    current = Objects.requireNonNull(format, "format");
  }

  /** Prints the calling thread's line on standard output, as libomp does. */
  public static void display(@Nullable String format, Position position) {
    System.out.println(expand(format, position));
  }

  /** Returns the calling thread's line. A null or empty format means the one in force. */
  public static String expand(@Nullable String format, Position position) {
    return fill(format == null || format.isEmpty() ? current : format, f -> value(f, position));
  }

  static String fill(String format, UnaryOperator<String> values) {
    return FIELD.matcher(format).replaceAll(field -> Matcher.quoteReplacement(pad(field, values)));
  }

  private static String pad(MatchResult field, UnaryOperator<String> values) {
    String digits = field.group(3);
    if (digits == null) {
      return "%";
    }
    String value = values.apply(Objects.requireNonNullElse(field.group(4), field.group(5)));
    int width = digits.length() > 8 ? WIDEST : Math.min(WIDEST, Integer.parseInt("0" + digits));
    int missing = Math.max(0, width - value.length());
    if (field.group(2).isEmpty()) {
      return value + " ".repeat(missing);
    }
    if (field.group(1).isEmpty() || !value.matches("-?[0-9]+")) {
      return " ".repeat(missing) + value;
    }
    int sign = value.startsWith("-") ? 1 : 0;
    return value.substring(0, sign) + "0".repeat(missing) + value.substring(sign);
  }

  private static String value(String field, Position position) {
    try {
      return switch (field) {
        case "t", "team_num" -> Integer.toString(position.team());
        case "T", "num_teams" -> Integer.toString(position.teams());
        case "L", "nesting_level" -> Integer.toString(position.level());
        case "n", "thread_num" -> Integer.toString(position.thread());
        case "N", "num_threads" -> Integer.toString(position.threads());
        case "a", "ancestor_tnum" -> Integer.toString(position.ancestor());
        case "H", "host" -> host();
        case "P", "process_id" -> Long.toString(ProcessHandle.current().pid());
        case "i", "native_thread_id" -> Long.toString(Platforms.get().threadId());
        case "A", "thread_affinity" ->
            CpuLists.format(BitSet.valueOf(Platforms.get().threadMask()));
        default -> UNDEFINED;
      };
    } catch (PlatformException | IOException e) {
      return UNDEFINED;
    }
  }

  /** InetAddress would ask a name server, which can take seconds. */
  private static String host() throws IOException {
    Path kernel = Path.of("/proc/sys/kernel/hostname");
    if (Files.exists(kernel)) {
      return Files.readAllLines(kernel).get(0);
    }
    return Objects.requireNonNullElse(
        System.getenv("COMPUTERNAME"), System.getenv().getOrDefault("HOSTNAME", UNDEFINED));
  }
}
