package omp.internal.stats;

import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import omp.tool.SourceLocation;
import org.jspecify.annotations.Nullable;

/**
 * One thread's figures in one epoch. Only that thread writes them. A report reads them with no
 * lock, so of a thread that is still at work it may miss the latest event.
 */
final class Tally {
  final long[] counters = new long[Counter.values().length];
  private final @Nullable Samples[] timers = new Samples[Timer.ALL.size()];

  /** Indexed by {@link SourceLocation#id}. */
  private @Nullable SiteTally[] sites = new SiteTally[0];

  Samples samples(Timer timer) {
    Samples samples = timers[timer.ordinal()];
    if (samples == null) {
      samples = new Samples();
      timers[timer.ordinal()] = samples;
    }
    return samples;
  }

  void count(Counter counter) {
    counters[counter.ordinal()]++;
  }

  /** Takes one off a counter, unless a reset has cleared it. */
  boolean uncount(Counter counter) {
    if (counters[counter.ordinal()] == 0) {
      return false;
    }
    counters[counter.ordinal()]--;
    return true;
  }

  SiteTally site(SourceLocation location, SiteTally.Kind kind) {
    int id = location.id();
    if (id >= sites.length) {
      sites = Arrays.copyOf(sites, Math.max(id + 1, 2 * sites.length));
    }
    SiteTally site = sites[id];
    if (site == null) {
      site = new SiteTally(location, kind);
      VarHandle.releaseFence();
      sites[id] = site;
    }
    return site;
  }

  List<SiteTally> sites() {
    List<SiteTally> used = new ArrayList<>();
    for (SiteTally site : sites) {
      if (site != null) {
        used.add(site);
      }
    }
    return used;
  }

  void addAll(Tally other) {
    for (int i = 0; i < counters.length; i++) {
      counters[i] += other.counters[i];
    }
    for (Timer timer : Timer.ALL) {
      Samples theirs = other.timers[timer.ordinal()];
      if (theirs != null) {
        samples(timer).addAll(theirs);
      }
    }
    for (SiteTally site : other.sites()) {
      site(site.location, site.kind).addAll(site);
    }
  }
}
