package omp.internal.place;

import static omp.internal.config.Cases.configure;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import omp.ProcBind;
import omp.internal.config.Cases;
import omp.internal.config.Variable;
import omp.internal.spi.Cpu;
import omp.internal.spi.CpuLists;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class PlacementTest {
  private static final FakePlatform SIXTEEN = FakePlatform.sixteen("A", "0-15");
  private static final FakePlatform UNEVEN_GROUPS =
      FakePlatform.of(
          "0-47,64-87",
          "0-47,64-87",
          id -> new Cpu(id, id / 64, id / 24, id / 8, id / 2),
          "0-47",
          "64-87");

  private final List<String> warnings = new ArrayList<>();

  /**
   * Where libomp misreads an exclusion, the table's derived rows and {@link #beyondLibomp} hold.
   */
  static Stream<List<String>> libompCases() throws IOException {
    return Cases.rows("affinity-cases.tsv")
        .filter(row -> !row.get(9).contains("defect") && !row.get(9).contains("complement"));
  }

  @ParameterizedTest
  @MethodSource("libompCases")
  void placesThreadsAsLibompDoes(List<String> row) {
    FakePlatform machine = FakePlatform.sixteen(row.get(0), row.get(1));
    Placement placement =
        machine.place(configure(row.get(2)), machine.processMask().cardinality(), warnings);
    List<Seat> seats = innermostSeats(placement);

    assertEquals(Integer.parseInt(row.get(3)), seats.size());
    assertEquals(Integer.parseInt(row.get(4)), placement.layout.places.size());
    assertEquals(row.get(5), cpus(placement, seats));
    if (!row.get(6).equals("-")) {
      assertEquals(row.get(6), each(seats, s -> s.partition().get(0) + "+" + s.partition().size()));
    }
    boolean warns = row.get(7).equals("yes") || row.get(9).contains("too large a subset");
    assertEquals(warns ? 1 : 0, warnings.size(), warnings.toString());
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " ~ ",
      textBlock =
          """
          OMP_PLACES=!{0:8},{0:8}|OMP_NUM_THREADS=2 ~ 0-7 0-7 ~ 0
          OMP_PLACES={99}|OMP_NUM_THREADS=2 ~ 0-15 0-15 ~ 1
          OMP_PLACES={1}:3:-1|OMP_NUM_THREADS=2 ~ 1 0 ~ 1
          KMP_AFFINITY=granularity=fine,logical,1|OMP_NUM_THREADS=3 ~ 2 3 4 ~ 0
          KMP_AFFINITY=granularity=fine,physical,1|OMP_NUM_THREADS=3 ~ 2 4 6 ~ 0
          KMP_AFFINITY=granularity=fine,compact,0,15|OMP_NUM_THREADS=2 ~ 15 0 ~ 0
          KMP_AFFINITY=granularity=fine,compact|OMP_NUM_THREADS=2,2 ~ 0 2 1 3 ~ 0
          KMP_AFFINITY=granularity=fine|OMP_PROC_BIND=close|OMP_NUM_THREADS=2 ~ 0 1 ~ 0
          KMP_HW_SUBSET=*c@3,1t|OMP_PLACES=threads ~ 6 14 ~ 0
          KMP_HW_SUBSET=1numa|OMP_NUM_THREADS=1 ~ 0-15 ~ 1
          KMP_TOPOLOGY_METHOD=flat|OMP_PROC_BIND=close|OMP_NUM_THREADS=2 ~ 0 1 ~ 0
          KMP_CPUINFO_FILE=no/such/file|OMP_PLACES={0}|OMP_NUM_THREADS=2 ~ 0-15 0-15 ~ 1
          """)
  void beyondLibomp(String environment, String cpus, int warningCount) {
    Placement placement = SIXTEEN.place(configure(environment), 16, warnings);
    assertEquals(cpus, cpus(placement, innermostSeats(placement)));
    assertEquals(warningCount, warnings.size(), warnings.toString());
  }

  @Test
  void clauseBeatsThePolicyButCannotTurnBindingOn() {
    int close = ProcBind.CLOSE.ordinal();
    Placement bound = SIXTEEN.place(configure("OMP_PLACES=threads"), 16, warnings);
    Placement free = SIXTEEN.place(configure("-"), 16, warnings);
    assertEquals("0 1", cpus(bound, bound.seats(bound.outside, close, 2, false)));
    assertFalse(free.movesThreads());
    assertNull(free.seats(free.outside, close, 2, false).get(1).mask());
  }

  @Test
  void leagueSplitsThePlacesBetweenItsTeams() {
    Placement placement = SIXTEEN.place(configure("OMP_PROC_BIND=close"), 16, warnings);
    Seat secondTeam = placement.seats(placement.outside, -1, 2, true).get(1);
    List<Seat> team = placement.seats(secondTeam, -1, 2, false);
    assertEquals("8-9 10-11", cpus(placement, team));
    assertEquals(new Position(1, 1, 2, 0, 1, 2), team.get(1).position());
  }

  @Test
  void quotaStillCapsTheTeamUnderASubset() {
    assertEquals(3, SIXTEEN.place(configure("KMP_HW_SUBSET=1s"), 3, warnings).layout.processors);
  }

  @Test
  void everyGroupCountsUnlessTheJvmWasToldOtherwise() {
    assertEquals(72, UNEVEN_GROUPS.place(configure("-"), 24, warnings).layout.processors);
    assertEquals(72, UNEVEN_GROUPS.place(configure("-"), 72, warnings).layout.processors);
    assertEquals(5, UNEVEN_GROUPS.place(configure("-"), 5, warnings).layout.processors);
  }

  @ParameterizedTest
  @CsvSource({"3, 1", "12, 4", "72, 24", "144, 48"})
  void freeWorkersFillUnevenGroupsInProportion(int threads, int inSmallGroup) {
    Placement placement = UNEVEN_GROUPS.place(configure("-"), 48, warnings);
    List<Seat> seats = placement.seats(placement.outside, -1, threads, false);
    List<String> masks = List.of(cpus(placement, seats).split(" ", -1));
    assertNull(seats.get(0).mask(), "the caller is left alone");
    assertEquals(inSmallGroup, Collections.frequency(masks, "64-87"));
    assertEquals(threads - inSmallGroup - 1, Collections.frequency(masks, "0-47"));
  }

  @Test
  void placesCrossTheGapBetweenGroups() {
    Placement placement =
        UNEVEN_GROUPS.place(configure("OMP_PLACES=sockets|OMP_NUM_THREADS=2"), 48, warnings);
    assertEquals("0-47 64-87", cpus(placement, innermostSeats(placement)));
  }

  @Test
  void anyNestStaysInItsPartitionAndFillsItEvenly() {
    SplittableRandom random = new SplittableRandom(11);
    for (int trial = 0; trial < 300; trial++) {
      String cpus = "0-" + random.nextInt(130);
      FakePlatform machine = FakePlatform.of(cpus, cpus, Cpu::flat);
      Placement placement = machine.place(configure("OMP_PLACES=threads"), 1, warnings);
      Seat parent = placement.outside;
      for (int level = 0; level < 3; level++) {
        ProcBind policy = random.nextBoolean() ? ProcBind.CLOSE : ProcBind.SPREAD;
        int size = random.nextInt(1, random.nextBoolean() ? 6 : 300);
        List<Seat> seats = placement.seats(parent, policy.ordinal(), size, false);
        List<Integer> places = seats.stream().map(Seat::place).toList();
        assertEquals(parent.place(), seats.get(0).place());
        for (Seat seat : seats) {
          assertTrue(seat.partition().contains(seat.place()));
          assertTrue(parent.partition().containsAll(seat.partition()));
        }
        for (int place : parent.partition()) {
          int extra = Collections.frequency(places, place) - size / parent.partition().size();
          assertTrue(extra == 0 || extra == 1);
        }
        parent = seats.get(random.nextInt(size));
      }
    }
  }

  @Test
  void reportShowsTheMachineAndEachNestedThread() {
    FakePlatform machine = FakePlatform.of("0-3", "1-3", id -> new Cpu(id, 0, 0, 0, id / 2));
    Placement placement = machine.place(configure("OMP_PROC_BIND=spread,close"), 3, warnings);
    assertEquals(
        """
        Machine:    1 socket, 2 cores, 4 threads
        Available:  1-3
        Processors: 3
        Binding:    OMP_PROC_BIND=spread,close
        Places:     {1} {2-3}

          CPU  socket  core  thread  NUMA  cache
            0       0     0       0     0      0  not available
            1       0     0       1     0      0
            2       0     1       0     0      0
            3       0     1       1     0      0

        Thread   place  CPUs
        0.0          0  1
        0.1          0  1
        1.0          1  2-3
        1.1          1  2-3\
        """,
        String.join("\n", TopologyReport.lines(placement, List.of(2, 2))));
  }

  private static List<Seat> innermostSeats(Placement placement) {
    List<Seat> seats = List.of(placement.outside);
    for (int item : placement.layout.config.numbers(Variable.OMP_NUM_THREADS)) {
      int size = item == 0 ? placement.layout.defaultTeam : item;
      seats = seats.stream().flatMap(s -> placement.seats(s, -1, size, false).stream()).toList();
    }
    return seats;
  }

  private static String cpus(Placement placement, List<Seat> seats) {
    return each(seats, seat -> CpuLists.format(placement.cpusOf(seat)));
  }

  private static String each(List<Seat> seats, Function<Seat, String> text) {
    return seats.stream().map(text).collect(Collectors.joining(" "));
  }
}
