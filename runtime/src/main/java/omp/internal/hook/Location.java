package omp.internal.hook;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import omp.tool.SourceLocation;
import org.jspecify.annotations.Nullable;

/** Where a construct stands in the user's source. The runtime's call sites extend it. */
public class Location {
  public final String directive;
  public final String file;
  public final String method;
  public final int line;

  /** Caches of immutable objects: any thread writes them, and a race only repeats a look-up. */
  private @Nullable SourceLocation source;

  TeamSizeRules.@Nullable Verdict verdict;

  /** The directive is spelled with underscores, as in {@code parallel_for}. */
  public Location(String directive, String file, String method, int line) {
    this.directive = directive;
    this.file = file;
    this.method = method;
    this.line = line;
  }

  /** Returns what tools see. Copies of one construct, as in a {@code finally} block, share it. */
  public final SourceLocation source() {
    SourceLocation known = source;
    if (known == null) {
      known = Sources.intern(this);
      source = known;
    }
    return known;
  }

  private static final class Sources {
    private static final Map<List<Object>, SourceLocation> ALL = new HashMap<>();

    static synchronized SourceLocation intern(Location site) {
      List<Object> key = List.of(site.directive, site.file, site.method, site.line);
      SourceLocation source = ALL.get(key);
      if (source == null) {
        String directive = site.directive.replace('_', ' ');
        source = new SourceLocation(ALL.size(), directive, site.file, site.method, site.line);
        ALL.put(key, source);
      }
      return source;
    }
  }
}
