package omp.internal.stats;

import java.util.Comparator;
import java.util.List;

/** Everything that the reports show, as of one moment. */
record Profile(long elapsed, List<ThreadProfile> threads, Aggregate aggregate, long eventLimit) {
  /** Returns the locations, longest first. */
  List<SiteRow> rows() {
    return aggregate.all.sites().stream()
        .map(SiteRow::new)
        .filter(row -> row.calls() > 0)
        .sorted(Comparator.comparingLong(SiteRow::time).reversed())
        .toList();
  }

  long eventCount() {
    return threads.stream().mapToLong(thread -> thread.timeline().size()).sum();
  }

  long timelineEnd() {
    return Math.max(
        1, threads.stream().mapToLong(thread -> thread.timeline().end()).max().orElse(0));
  }

  /** Says how much the timeline holds, and what was dropped. */
  String timelineNote() {
    String note =
        "Timeline: " + eventCount() + " events recorded, " + aggregate.droppedEvents + " dropped";
    long cut =
        threads.stream()
            .map(ThreadProfile::timeline)
            .filter(timeline -> timeline.dropped > 0)
            .mapToLong(Timeline::end)
            .min()
            .orElse(-1);
    if (cut >= 0) {
      note +=
          ". The buffer of "
              + eventLimit
              + " was full, so it is complete only for the first "
              + Numbers.duration((double) cut)
              + " of "
              + Numbers.duration((double) elapsed)
              + "; raise KMP_STATS_EVENTS_LIMIT, or call Omp.resetStats() before the part that"
              + " matters";
    }
    long unlisted = aggregate.threads - threads.size();
    if (unlisted > 0) {
      note += ". " + unlisted + " threads that have ended are left out";
    }
    return note + ".";
  }
}
