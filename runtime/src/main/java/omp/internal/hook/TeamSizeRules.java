package omp.internal.hook;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import omp.internal.config.Settings;
import org.jspecify.annotations.Nullable;

/** Team sizes by source location: {@code FILE[:METHOD][:FIRST[-LAST]]=THREADS}, joined by ';'. */
final class TeamSizeRules {
  private static final Pattern RULE =
      Pattern.compile(
          """
          (?<file>[^:=]+)
          (?: : \\s*+ (?<method>[^:=\\d\\s-][^:=]*) )?
          (?: : \\s* (?: \\* | (?<first>\\d{1,9}) \\s* (?: - \\s* (?<last>\\d{1,9}) )? ) \\s* )?
          = \\s* (?<threads>\\d{1,9})
          """,
          Pattern.COMMENTS);

  /** javac names a lambda's body after the method that holds it. */
  private static final Pattern LAMBDA = Pattern.compile("lambda\\$(.+)\\$\\d+");

  /** What one set of rules says of one location. */
  record Verdict(TeamSizeRules rules, int threads) {}

  private record Rule(String file, String method, int first, int last, int threads) {
    boolean matches(Location site) {
      Matcher lambda = LAMBDA.matcher(site.method);
      return glob(file, site.file)
          && (glob(method, site.method) || (lambda.matches() && glob(method, lambda.group(1))))
          && Math.max(site.line, 1) >= first
          && (last == 0 || site.line <= last);
    }
  }

  private final String text;
  private final List<Rule> rules = new ArrayList<>();

  /** Throws {@link IllegalArgumentException}, which names the bad rule and the accepted form. */
  TeamSizeRules(String text) {
    this.text = text.strip();
    for (String rule : this.text.split(";", -1)) {
      if (!rule.isBlank()) {
        rules.add(parse(rule.strip()));
      }
    }
  }

  String text() {
    return text;
  }

  /** Returns the size that the last matching rule gives, or 0. */
  int threadsAt(Location site) {
    Verdict verdict = site.verdict;
    if (verdict == null || verdict.rules != this) {
      int threads = 0;
      for (Rule rule : rules) {
        if (rule.matches(site)) {
          threads = rule.threads;
        }
      }
      verdict = new Verdict(this, threads);
      site.verdict = verdict;
    }
    return verdict.threads;
  }

  private static Rule parse(String rule) {
    Matcher parts = RULE.matcher(rule);
    if (!parts.matches()) {
      throw malformed(rule, "is malformed");
    }
    int first = number(parts.group("first"), 0);
    int last = number(parts.group("last"), first);
    int threads = Integer.parseInt(parts.group("threads"));
    if (last != 0 && last < first) {
      throw malformed(rule, "has a line range that runs backwards");
    }
    if (threads > Settings.MAX_TEAM) {
      throw malformed(rule, "asks for more than " + Settings.MAX_TEAM + " threads");
    }
    // A class file records its source's name but not its directory.
    String file = parts.group("file").strip();
    file = file.substring(Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1);
    String method = parts.group("method");
    return new Rule(file, method == null ? "*" : method.strip(), first, last, threads);
  }

  private static int number(@Nullable String digits, int absent) {
    return digits == null ? absent : Integer.parseInt(digits);
  }

  private static IllegalArgumentException malformed(String rule, String fault) {
    return new IllegalArgumentException(
        "The rule \""
            + rule
            + "\" "
            + fault
            + ". Write FILE:METHOD:FIRST-LAST=THREADS and join rules with ';', as in"
            + " Solver.java:step:10-40=2;*:*:1-0=4.");
  }

  /** Matches with {@code *} and {@code ?}. Only the latest star is retried, so it is never slow. */
  private static boolean glob(String pattern, String name) {
    int at = 0;
    int star = -1;
    int starFrom = 0;
    for (int i = 0; i < name.length(); ) {
      char wanted = at < pattern.length() ? pattern.charAt(at) : 0;
      if (wanted == '*') {
        star = at++;
        starFrom = i;
      } else if (at < pattern.length() && (wanted == '?' || wanted == name.charAt(i))) {
        at++;
        i++;
      } else if (star >= 0) {
        at = star + 1;
        i = ++starFrom;
      } else {
        return false;
      }
    }
    return pattern.substring(at).replace("*", "").isEmpty();
  }
}
