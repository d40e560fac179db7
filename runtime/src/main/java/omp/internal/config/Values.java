package omp.internal.config;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** Turns text into the values of a {@link Grammar}, and back. */
final class Values {
  static final String BOOLEANS =
      "true/yes/on/1/enabled/.true./.t. false/no/off/0/disabled/.false./.f.";

  private static final String SIZE_UNITS = "BkMGT";
  private static final long MICROSECOND = 1_000;
  private static final long MILLISECOND = 1_000_000;
  private static final long SECOND = 1_000_000_000;

  private Values() {}

  /**
   * Reads a value.
   *
   * @param remarks gains a phrase for each part that had to be dropped from a usable value
   */
  static Object parse(Grammar grammar, String text, List<String> remarks) throws BadValue {
    return switch (grammar) {
      case TEXT, PATH, IGNORED -> text;
      case PLACES -> PlaceParser.openMp(text);
      case CPU_RANGES -> PlaceParser.ranges(text);
      case AFFINITY -> KmpAffinityParser.parse(text, remarks);
      case SUBSET -> HardwareSubset.parse(text);
      case SECONDS -> seconds(text);
      default -> {
        boolean oneKeyword = !grammar.keywords.isEmpty();
        Cursor in = new Cursor(oneKeyword ? text.replace(' ', '_').replace('-', '_') : text);
        Object value = read(grammar, in, remarks);
        in.expectEnd();
        yield value;
      }
    };
  }

  private static Object read(Grammar grammar, Cursor in, List<String> remarks) throws BadValue {
    return switch (grammar) {
      case FLAG -> in.keyword(BOOLEANS, true).equals("true");
      case COUNT -> in.count(0);
      case POSITIVE -> in.count(1);
      case POSITIVE_OR_ALL -> positiveOrAll(in);
      case ZERO_OR_ONE -> (int) in.number(0, 1);
      case ZERO_TO_TWO -> (int) in.number(0, 2);
      case BUFFERS -> (int) in.number(1, 4096);
      case TEAM_SIZES -> teamSizes(in);
      case KIBIBYTES -> size(in, "k");
      case BYTES -> size(in, "b");
      case BLOCKTIME -> blocktime(in);
      case SCHEDULE -> RunSchedule.parse(in, remarks);
      case SCHEDULE_VARIANTS -> scheduleVariants(in);
      case POLICIES -> policies(in);
      case BARRIER_PATTERNS -> List.of(pattern(in), in.take(',') ? pattern(in) : "hyper");
      case BARRIER_BITS -> barrierBits(in);
      default -> in.keyword(grammar.keywords, true);
    };
  }

  private static int positiveOrAll(Cursor in) throws BadValue {
    if (in.atDigit()) {
      return in.count(1);
    }
    in.keyword("all", false);
    return 0;
  }

  private static List<Integer> teamSizes(Cursor in) throws BadValue {
    List<Integer> sizes = new ArrayList<>();
    int size = 0;
    do {
      if (!in.at(',')) {
        size = (int) in.number(1, Settings.MAX_TEAM);
      }
      sizes.add(size);
    } while (in.nextItem());
    return List.copyOf(sizes);
  }

  private static long size(Cursor in, String assumedUnit) throws BadValue {
    long number = in.number(0, 1L << 50);
    String unit =
        in.atEnd() ? assumedUnit : in.keyword("b k/kb/kib m/mb/mib g/gb/gib t/tb/tib", false);
    int shift = 10 * SIZE_UNITS.toLowerCase(Locale.ROOT).indexOf(unit);
    if (number > Long.MAX_VALUE >> shift || number << shift < Settings.MIN_STACK_BYTES) {
      throw new BadValue();
    }
    return number << shift;
  }

  private static long blocktime(Cursor in) throws BadValue {
    if (!in.atDigit()) {
      in.keyword("infinite/infinity", true);
      return Long.MAX_VALUE;
    }
    long number = in.count(0);
    return switch (in.atEnd() ? "ms" : in.keyword("us ms s", false)) {
      case "us" -> number * MICROSECOND;
      case "ms" -> number * MILLISECOND;
      default -> number * SECOND;
    };
  }

  private static long seconds(String text) throws BadValue {
    try {
      double seconds = new BigDecimal(text).doubleValue();
      if (seconds < 0 || seconds > Integer.MAX_VALUE) {
        throw new BadValue();
      }
      return Math.round(seconds * SECOND);
    } catch (NumberFormatException e) {
      throw new BadValue();
    }
  }

  private static List<String> scheduleVariants(Cursor in) throws BadValue {
    String forStatic = "balanced";
    String forGuided = "iterative";
    do {
      String kind = in.keyword("static guided", false);
      in.expect(',');
      if (kind.equals("static")) {
        forStatic = in.keyword("balanced greedy", false);
      } else {
        forGuided = in.keyword("iterative analytical", false);
      }
    } while (in.take(';') && !in.atEnd());
    return List.of(forStatic, forGuided);
  }

  private static List<String> policies(Cursor in) throws BadValue {
    List<String> policies = new ArrayList<>();
    do {
      String word = in.word();
      String policy = Cursor.meaning(word, "primary/master close spread", false);
      if (policy == null) {
        String truth = Cursor.meaning(word, BOOLEANS, true);
        if (truth == null || !policies.isEmpty()) {
          throw new BadValue();
        }
        return List.of(truth.equals("true") ? "spread" : "false");
      }
      policies.add(policy);
    } while (in.nextItem());
    return List.copyOf(policies);
  }

  private static String pattern(Cursor in) throws BadValue {
    return in.keyword("linear tree hyper/h hierarchical dist", true);
  }

  private static List<Integer> barrierBits(Cursor in) throws BadValue {
    int gather = (int) in.number(0, 31);
    return List.of(gather, in.take(',') ? (int) in.number(0, 31) : 2);
  }

  /**
   * Writes a value as the displays show it, with Booleans in lower case.
   *
   * @param processors what a count of "all" stands for
   */
  static String format(Grammar grammar, Object value, String processors) {
    return switch (grammar) {
      case KIBIBYTES, BYTES -> formatSize((Long) value);
      case BLOCKTIME -> formatBlocktime((Long) value);
      case SECONDS -> BigDecimal.valueOf((Long) value, 9).stripTrailingZeros().toPlainString();
      case POSITIVE_OR_ALL -> value.equals(0) ? processors : value.toString();
      case TEAM_SIZES -> join((List<?>) value, processors);
      case POLICIES, BARRIER_PATTERNS, BARRIER_BITS -> join((List<?>) value, "0");
      case SCHEDULE_VARIANTS ->
          "static," + ((List<?>) value).get(0) + ";guided," + ((List<?>) value).get(1);
      default -> value.toString();
    };
  }

  private static String join(List<?> items, String zero) {
    StringJoiner text = new StringJoiner(",");
    for (Object item : items) {
      text.add(item.equals(0) ? zero : item.toString());
    }
    return text.toString();
  }

  private static String formatSize(long bytes) {
    int unit = Math.min(Long.numberOfTrailingZeros(bytes) / 10, SIZE_UNITS.length() - 1);
    return Long.toString(bytes >> (10 * unit)) + SIZE_UNITS.charAt(unit);
  }

  private static String formatBlocktime(long nanos) {
    if (nanos == Long.MAX_VALUE) {
      return "infinite";
    }
    return nanos % MILLISECOND == 0 ? nanos / MILLISECOND + "ms" : nanos / MICROSECOND + "us";
  }
}
