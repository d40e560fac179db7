package omp.internal.stats;

import static omp.internal.stats.Numbers.duration;
import static omp.internal.stats.Numbers.percent;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import omp.tool.SourceLocation;
import omp.tool.WorkKind;
import org.jspecify.annotations.Nullable;

/** Says why a region did not speed up, where the figures leave little doubt: one cause for each. */
final class Advice {
  /** A location must take this long, and this share of the run, to be worth a word. */
  private static final long LEAST_NANOS = 2_000_000;

  private static final double LEAST_SHARE = 0.03;

  /** The share of a location's time that must be lost to one cause. */
  private static final double LOSS = 0.2;

  private static final double UNEVEN = 0.15;
  private static final double SHORT_REGION_NANOS = 5_000;

  /** Measuring adds a few hundred nanoseconds to a task or a critical section. */
  private static final double DISTORTED_NANOS = 1_000;

  private final List<SiteRow> rows;
  private final long elapsed;
  private final int processors;

  private Advice(List<SiteRow> rows, long elapsed, int processors) {
    this.rows = rows;
    this.elapsed = elapsed;
    this.processors = processors;
  }

  static List<String> of(List<SiteRow> rows, long elapsed, int processors) {
    Advice advice = new Advice(rows, elapsed, processors);
    List<String> lines = new ArrayList<>();
    for (SiteRow row : rows) {
      advice.about(row).ifPresent(lines::add);
    }
    advice.aboutMeasuring().ifPresent(lines::add);
    advice.aboutSerialCode().ifPresent(lines::add);
    return lines;
  }

  private Optional<String> about(SiteRow row) {
    if (row.isIndividual() || !matters(row)) {
      return Optional.empty();
    }
    if (row.isRegion()) {
      Optional<String> cause = aboutTeam(row).or(() -> aboutLocks(row));
      // A construct inside the region is a more exact place to point at.
      if (cause.isPresent() || inside(row).anyMatch(inner -> about(inner).isPresent())) {
        return cause;
      }
      return aboutSize(row).or(() -> aboutBalance(row)).or(() -> aboutOverhead(row));
    }
    if (row.threads() > processors || row.share(Activity.LOCK) >= LOSS) {
      return Optional.empty();
    }
    return aboutBalance(row).or(() -> aboutOverhead(row)).or(() -> aboutBarrier(row));
  }

  private boolean matters(SiteRow row) {
    return row.time() >= LEAST_NANOS && (double) row.time() >= LEAST_SHARE * (double) elapsed;
  }

  private Optional<String> aboutTeam(SiteRow row) {
    if (row.threads() > processors) {
      return Optional.of(
          row.location()
              + " ran "
              + row.threads()
              + " threads on "
              + processors
              + " processors, so they took turns; try OMP_NUM_THREADS="
              + processors
              + " or a smaller num_threads");
    }
    if (row.threads() == 1 && processors > 1 && row.tally().enclosing == null) {
      return Optional.of(
          row.location()
              + " ran on one thread; check OMP_NUM_THREADS and its if and num_threads clauses, and"
              + " that it is not met during class initialisation or under a monitor that its body"
              + " needs");
    }
    return Optional.empty();
  }

  private Optional<String> aboutLocks(SiteRow row) {
    if (row.share(Activity.LOCK) < LOSS) {
      return Optional.empty();
    }
    String where =
        inside(row)
            .filter(
                inner ->
                    inner.isIndividual()
                        && 2 * inner.spent(Activity.LOCK) > row.spent(Activity.LOCK))
            .findFirst()
            .map(critical -> "to enter the critical section at " + critical.location())
            .orElse("for locks or ordered blocks");
    return Optional.of(
        "threads waited "
            + percent(row.share(Activity.LOCK))
            + " of "
            + row.location()
            + " "
            + where
            + "; try a reduction or atomic, or do less while the lock is held");
  }

  private static Optional<String> aboutSize(SiteRow row) {
    if (row.threads() < 2
        || row.meanTime() >= SHORT_REGION_NANOS
        || row.share(Activity.WORK) > 1 - LOSS) {
      return Optional.empty();
    }
    return Optional.of(
        row.location()
            + " ran "
            + row.calls()
            + " times for "
            + duration(row.meanTime())
            + " each, and only "
            + percent(row.share(Activity.WORK))
            + " of that was work; try making an outer loop parallel, or an if clause for small"
            + " inputs");
  }

  private static Optional<String> aboutBalance(SiteRow row) {
    int idlest =
        row.threadNums().boxed().max(Comparator.comparingDouble(row::barrierShare)).orElse(0);
    if (row.imbalance() < UNEVEN || row.barrierShare(idlest) < LOSS || startsLate(row)) {
      return Optional.empty();
    }
    return Optional.of(
        "thread "
            + idlest
            + " waited "
            + percent(row.barrierShare(idlest))
            + " of "
            + row.location()
            + "; "
            + balancingFix(row));
  }

  private static String balancingFix(SiteRow row) {
    WorkKind schedule = row.tally().schedule;
    if (schedule == null) {
      return "share its work more evenly, with a for construct or with more and smaller tasks";
    }
    double iterations = row.tally().iterations / (double) row.calls();
    return switch (schedule) {
      case SINGLE_EXECUTOR, SINGLE_OTHER, TASKLOOP ->
          "try nowait, or split the block into more and smaller tasks";
      case SECTIONS -> "try sections of equal size, or tasks";
      case DISTRIBUTE -> "try dist_schedule(static, 1)";
      case LOOP_STATIC, LOOP_DYNAMIC, LOOP_GUIDED, LOOP_OTHER -> {
        if (iterations <= row.threads()) {
          yield "it has no more iterations than threads, so try collapse or an inner loop";
        }
        yield schedule == WorkKind.LOOP_STATIC
            ? "try schedule(dynamic)"
            : "try schedule(dynamic) with a smaller chunk, or split the longest iterations";
      }
    };
  }

  private static Optional<String> aboutOverhead(SiteRow row) {
    if (startsLate(row)) {
      // A first call also pays for starting the workers, which no setting avoids.
      return row.calls() < 10
          ? Optional.empty()
          : Optional.of(
              percent(row.shareOf(row.tally().lateStarts))
                  + " of "
                  + row.location()
                  + " passed before its threads began, because they were asleep or had no"
                  + " processor; try a longer KMP_BLOCKTIME, or one region around several loops");
    }
    WorkKind schedule = row.tally().schedule;
    if (row.share(Activity.OVERHEAD) < LOSS
        || (schedule != WorkKind.LOOP_DYNAMIC && schedule != WorkKind.LOOP_OTHER)) {
      return Optional.empty();
    }
    return Optional.of(
        percent(row.share(Activity.OVERHEAD))
            + " of "
            + row.location()
            + " went on handing out iterations; try a larger chunk, as in schedule(dynamic, 64), or"
            + " schedule(static)");
  }

  /** Every thread waits, so none of them is the slow one throughout. */
  private static Optional<String> aboutBarrier(SiteRow row) {
    if (row.threads() < 2
        || row.imbalance() >= UNEVEN
        || row.share(Activity.BARRIER) < 2 * LOSS
        || row.share(Activity.WORK) == 0) {
      return Optional.empty();
    }
    return Optional.of(
        "threads waited "
            + percent(row.share(Activity.BARRIER))
            + " of "
            + row.location()
            + " although they had equal work; "
            + (row.meanTime() < SHORT_REGION_NANOS
                ? "it takes only "
                    + duration(row.meanTime())
                    + " a call, so try nowait or more work between barriers"
                : "the slow thread differs from call to call, so check for other programs on the processors and for tasks that depend on each other, or try schedule(dynamic)"));
  }

  private static boolean startsLate(SiteRow row) {
    return row.shareOf(row.tally().lateStarts) >= LOSS;
  }

  private Optional<String> aboutMeasuring() {
    return rows.stream()
        .filter(row -> row.isIndividual() && matters(row) && row.meanTime() < DISTORTED_NANOS)
        .findFirst()
        .map(
            row ->
                row.location()
                    + " ran "
                    + row.calls()
                    + " times for "
                    + duration(row.meanTime())
                    + " each, much of which is the cost of measuring; judge its speed with statistics off");
  }

  private Optional<String> aboutSerialCode() {
    long parallel =
        rows.stream()
            .filter(row -> row.isRegion() && row.tally().enclosing == null)
            .mapToLong(SiteRow::time)
            .sum();
    double serial = 1 - (double) parallel / (double) elapsed;
    if (elapsed < 100 * LEAST_NANOS || serial < 0.5) {
      return Optional.empty();
    }
    return Optional.of(
        percent(serial)
            + " of the measured "
            + duration((double) elapsed)
            + " was outside any region, and more threads cannot shorten that part");
  }

  private Stream<SiteRow> inside(SiteRow region) {
    return rows.stream().filter(row -> !row.isRegion() && isAt(row.tally().enclosing, region));
  }

  private static boolean isAt(@Nullable SourceLocation location, SiteRow row) {
    return location != null && location.id() == row.location().id();
  }
}
