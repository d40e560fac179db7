package omp.internal.stats;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.stream.Stream;
import omp.tool.SourceLocation;
import omp.tool.WorkKind;
import org.junit.jupiter.api.Test;

class AdviceTest {
  private static final long MS = 1_000_000;
  private static final SourceLocation REGION =
      new SourceLocation(0, "parallel for", "Solver.java", "step", 31);
  private static final SourceLocation INNER =
      new SourceLocation(1, "for", "Solver.java", "step", 35);

  /** One call of 100 ms, in which each thread worked as long as given and lost the rest. */
  private static SiteTally site(
      SourceLocation at, SiteTally.Kind kind, Activity loss, long... work) {
    var site = new SiteTally(at, kind);
    for (int thread = 0; thread < work.length; thread++) {
      site.call(thread);
      site.add(thread, Activity.WORK, work[thread] * MS);
      site.add(thread, loss, (100 - work[thread]) * MS);
      site.largestWork = Math.max(site.largestWork, work[thread] * MS);
      site.meanWork += work[thread] * MS / work.length;
    }
    site.wall = 100 * MS;
    site.schedule = WorkKind.LOOP_STATIC;
    site.iterations = 1000;
    site.enclosing = at.equals(REGION) ? null : REGION;
    return site;
  }

  private static SiteTally region(Activity loss, long... work) {
    return site(REGION, SiteTally.Kind.REGION, loss, work);
  }

  private static List<String> advice(SiteTally... sites) {
    return Advice.of(Stream.of(sites).map(SiteRow::new).toList(), 110 * MS, 2);
  }

  private static void assertOnly(String phrase, List<String> advice) {
    assertTrue(advice.size() == 1 && advice.get(0).contains(phrase), advice::toString);
  }

  @Test
  void aBalancedLoopGetsNone() {
    assertEquals(List.of(), advice(region(Activity.BARRIER, 100, 93)));
  }

  @Test
  void anUnevenStaticLoopShouldBeDynamic() {
    SiteTally site = region(Activity.BARRIER, 100, 52);
    assertEquals(
        List.of("thread 1 waited 48% of Solver.java:31; try schedule(dynamic)"), advice(site));
    assertEquals(0.24, new SiteRow(site).imbalance(), 1e-9);
    assertEquals(0.24, new SiteRow(site).waiting(), 1e-9);
    site.schedule = WorkKind.LOOP_DYNAMIC;
    assertOnly("smaller chunk", advice(site));
    site.iterations = 2;
    assertOnly("collapse", advice(site));
  }

  @Test
  void theLoopInsideARegionIsNamedRatherThanTheRegion() {
    SiteTally loop = site(INNER, SiteTally.Kind.COLLECTIVE, Activity.BARRIER, 40, 100);
    assertOnly(
        "thread 0 waited 60% of Solver.java:35", advice(region(Activity.BARRIER, 40, 100), loop));
  }

  @Test
  void contentionIsNotMistakenForImbalance() {
    SiteTally critical = site(INNER, SiteTally.Kind.INDIVIDUAL, Activity.LOCK, 70, 30);
    assertOnly(
        "50% of Solver.java:31 to enter the critical section at Solver.java:35",
        advice(region(Activity.LOCK, 70, 30), critical));
  }

  @Test
  void aWrongTeamSizeComesFirst() {
    assertOnly("4 threads on 2 processors", advice(region(Activity.BARRIER, 100, 50, 50, 50)));
    assertOnly("ran on one thread", advice(region(Activity.BARRIER, 100)));
  }

  @Test
  void overheadIsTracedToItsCause() {
    SiteTally site = region(Activity.OVERHEAD, 50, 50);
    site.schedule = WorkKind.LOOP_DYNAMIC;
    assertOnly("larger chunk", advice(site));
    repeat(site, 100);
    site.lateStarts = 80 * MS;
    assertOnly("KMP_BLOCKTIME", advice(site));
    repeat(site, 100_000);
    assertOnly("outer loop", advice(site));
  }

  @Test
  void aBarrierAtWhichAllWaitIsNamed() {
    SiteTally loop = site(INNER, SiteTally.Kind.COLLECTIVE, Activity.BARRIER, 40, 41);
    assertOnly("60% of Solver.java:35 although they had equal work; the slow thread", advice(loop));
    repeat(loop, 100_000);
    assertOnly("try nowait", advice(loop));
  }

  @Test
  void tinyTasksAreSaidToBeSlowedByMeasuring() {
    SiteTally task = site(INNER, SiteTally.Kind.INDIVIDUAL, Activity.WORK, 100, 100);
    assertEquals(List.of(), advice(task));
    repeat(task, 1_000_000);
    assertOnly("cost of measuring", advice(task));
  }

  @Test
  void aMostlySerialRunIsToldSo() {
    assertOnly(
        "90% of the measured 1.00 s",
        Advice.of(List.of(new SiteRow(region(Activity.BARRIER, 100, 100))), 1000 * MS, 2));
  }

  private static void repeat(SiteTally site, int calls) {
    for (int call = 0; call < calls; call++) {
      site.call(0);
    }
  }
}
