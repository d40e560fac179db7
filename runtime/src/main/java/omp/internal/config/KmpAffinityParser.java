package omp.internal.config;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads KMP_AFFINITY. As in libomp, a bad or repeated item is skipped and the rest counts. */
final class KmpAffinityParser {
  static final String FORMS =
      "[modifier,...]type[,permute[,offset]]; types: none, compact, scatter, balanced, explicit,"
          + " disabled, logical, physical; modifiers: [no]verbose, [no]warnings, [no]respect,"
          + " [no]reset, granularity=fine|thread|core|ll_cache|numa_domain|socket,"
          + " proclist=[1,4-8:2,{9,10}]";

  private static final String TYPES =
      "none compact scatter balanced explicit disabled logical physical";
  private static final String SWITCHES =
      "verbose/noverbose warnings/nowarnings respect/norespect reset/noreset";

  private final List<String> remarks;
  private final Map<String, Boolean> switches = new HashMap<>();
  private final List<Integer> numbers = new ArrayList<>();
  private KmpAffinity.@Nullable Type type;
  private @Nullable Layer granularity;
  private @Nullable PlaceList proclist;

  private KmpAffinityParser(List<String> remarks) {
    this.remarks = remarks;
  }

  static KmpAffinity parse(String text, List<String> remarks) {
    KmpAffinityParser parser = new KmpAffinityParser(remarks);
    boolean unreadable = false;
    for (String item : items(text)) {
      try {
        if (!parser.accept(item)) {
          remarks.add(Configuration.quote(item) + " is skipped, as it repeats an earlier item");
        }
      } catch (BadValue e) {
        remarks.add(Configuration.quote(item) + " is skipped" + Configuration.detail(e));
        unreadable = true;
      }
    }
    KmpAffinity affinity = parser.finish();
    if (unreadable) {
      remarks.add("expected " + FORMS);
    }
    return affinity;
  }

  /** Splits at the commas outside brackets. */
  private static List<String> items(String text) {
    List<String> items = new ArrayList<>();
    boolean inBrackets = false;
    int start = 0;
    for (int i = 0; i <= text.length(); i++) {
      char c = i < text.length() ? text.charAt(i) : ',';
      inBrackets = c == '[' || (inBrackets && c != ']' && i < text.length());
      if (c == ',' && !inBrackets) {
        String item = text.substring(start, i).strip();
        if (!item.isEmpty()) {
          items.add(item);
        }
        start = i + 1;
      }
    }
    return items;
  }

  /** Returns false if the item's subject is already settled. */
  private boolean accept(String item) throws BadValue {
    Cursor in = new Cursor(item);
    if (in.atDigit()) {
      int number = in.count(0);
      in.expectEnd();
      return numbers.size() < 2 && numbers.add(number);
    }
    String word = in.word();
    if (word.equals("proclist")) {
      in.expect('=');
      in.expect('[');
      return acceptProclist(item);
    }
    if (word.equals("granularity") || word.equals("gran")) {
      in.expect('=');
      return acceptGranularity(in);
    }
    in.expectEnd();
    String name = Cursor.meaning(word, SWITCHES, false);
    return name == null ? acceptType(word) : switches.putIfAbsent(name, name.equals(word)) == null;
  }

  private boolean acceptProclist(String item) throws BadValue {
    if (proclist != null) {
      return false;
    }
    if (!item.endsWith("]")) {
      throw new BadValue();
    }
    proclist = PlaceParser.ranges(item.substring(item.indexOf('[') + 1, item.length() - 1));
    return true;
  }

  private boolean acceptGranularity(Cursor in) throws BadValue {
    Layer layer = Layer.parse(in);
    in.expectEnd();
    if (granularity != null) {
      return false;
    }
    granularity = layer;
    return true;
  }

  private boolean acceptType(String word) throws BadValue {
    if (Cursor.meaning(word, TYPES, false) == null) {
      throw new BadValue();
    }
    if (type != null) {
      return false;
    }
    type = KmpAffinity.Type.valueOf(word.toUpperCase(Locale.ROOT));
    return true;
  }

  private KmpAffinity finish() {
    if (proclist != null && type == null) {
      remarks.add("a proclist with no type is taken as explicit");
      type = KmpAffinity.Type.EXPLICIT;
    } else if (proclist != null && type != KmpAffinity.Type.EXPLICIT) {
      remarks.add("the proclist is skipped, as the type is not explicit");
      proclist = null;
    } else if (proclist == null && type == KmpAffinity.Type.EXPLICIT) {
      remarks.add("explicit has no proclist, so threads are not bound");
      type = KmpAffinity.Type.NONE;
    }
    if (type == KmpAffinity.Type.BALANCED && granularity == null) {
      remarks.add("balanced has no granularity, so core is used");
    }
    boolean permutes = type == KmpAffinity.Type.COMPACT || type == KmpAffinity.Type.SCATTER;
    boolean offsetOnly = type == KmpAffinity.Type.LOGICAL || type == KmpAffinity.Type.PHYSICAL;
    int allowed = permutes ? 2 : offsetOnly ? 1 : 0;
    if (numbers.size() > allowed) {
      remarks.add("the numbers that this type does not take are skipped");
    }
    return new KmpAffinity(
        type,
        granularity == null ? Layer.CORE : granularity,
        proclist,
        permutes ? number(0) : 0,
        allowed == 0 ? 0 : number(allowed - 1),
        switches.getOrDefault("verbose", false),
        switches.getOrDefault("warnings", true),
        switches.getOrDefault("respect", true),
        switches.getOrDefault("reset", true));
  }

  private int number(int index) {
    return index < numbers.size() ? numbers.get(index) : 0;
  }
}
