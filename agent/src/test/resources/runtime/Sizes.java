import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import omp.Omp;
import omp.Pause;

/** How many threads there are, and how large their stacks. */
public class Sizes {
  /** Counts the threads at three levels of nesting. Only thread 0 goes deeper. */
  static String levels() {
    return levels(3).strip();
  }

  private static String levels(int left) {
    String sizes = "";
    if (left > 0) {
      //#omp parallel
      //#omp masked
      sizes = Omp.getNumThreads() + " " + levels(left - 1);
    }
    return sizes;
  }

  static String routines() {
    Omp.setNumThreads(3);
    String flat = levels();
    Omp.setMaxActiveLevels(2);
    return flat + ", " + levels() + ", " + Omp.getMaxThreads() + " " + Omp.getMaxActiveLevels();
  }

  /** Gives the size of a team of 3, and of one that another caller starts meanwhile. */
  static String twoCallers() throws Exception {
    String sizes = "";
    //#omp parallel num_threads(3)
    //#omp masked
    sizes = Omp.getNumThreads() + " " + Probe.start(() -> Probe.team(3).size()).get();
    return sizes;
  }

  static String league() {
    String sizes = "";
    //#omp teams
    if (Omp.getTeamNum() == 0) sizes = Omp.getNumTeams() + " of " + Probe.defaultTeam();
    return sizes;
  }

  /** Counts the workers once a second caller has had a team of 3 beside an idle one. */
  static int keptTeam() throws Exception {
    Probe.team(3);
    Probe.start(() -> Probe.team(3)).get();
    return Probe.workers();
  }

  /** Counts the workers once each of two threads has had an inner team of 2, in turn. */
  static int keptInnerTeams() {
    //#omp parallel for num_threads(2) ordered schedule(static, 1)
    for (int i = 0; i < 2; i++) {
      //#omp ordered
      Probe.team(2);
    }
    return Probe.workers();
  }

  /** Counts the workers once a team has shrunk from 5 to 3, and another caller has had 3. */
  static int spares() throws Exception {
    Probe.team(5);
    twoCallers();
    return Probe.workers();
  }

  /** Counts the threads that ever serve teams of alternating sizes. */
  static int alternating() {
    Set<Thread> threads = new HashSet<>();
    for (int round = 0; round < 200; round++) threads.addAll(Probe.team(round % 2 == 0 ? 6 : 2));
    return threads.size();
  }

  /** Callers that ask for four threads each come and go, and their workers retire. */
  static int retirement() throws Exception {
    List<FutureTask<List<Thread>>> callers = new ArrayList<>();
    for (int caller = 0; caller < 8; caller++) callers.add(Probe.start(() -> Probe.team(4)));
    for (var caller : callers) Probe.check(caller.get().size() == 4, "a small team");
    Probe.await(() -> Probe.threadsNamed("omp-worker").isEmpty());
    return Probe.team(4).size();
  }

  /** Gives the sizes that 200 requests for a team get, and the number of load monitors. */
  static String dynamic(int request) {
    Set<Integer> sizes = new TreeSet<>();
    for (int round = 0; round < 200; round++) sizes.add(Probe.team(request).size());
    return sizes + " " + monitors();
  }

  /** Under load a dynamic team shrinks to one thread. The monitor lives only while it is asked. */
  static String load() {
    String seen = Probe.team(2).size() + " " + monitors();
    var calm = new AtomicBoolean();
    for (int hog = 0; hog < Omp.getNumProcs(); hog++) {
      Probe.start(() -> {
        while (!calm.get()) Thread.onSpinWait();
        return null;
      });
    }
    Omp.setDynamic(true);
    Probe.await(() -> Probe.team(2).size() == 1 && monitors() == 1);
    calm.set(true);
    Probe.await(() -> monitors() == 0);
    Omp.setDynamic(false);
    return seen + ", shrinks, " + Probe.team(2).size() + " " + monitors();
  }

  private static int monitors() {
    return Probe.threadsNamed("omp-load-monitor").size();
  }

  /** A frame takes from 16 to 128 bytes. */
  static String recursion(int depth) {
    try {
      //#omp parallel num_threads(2)
      if (Omp.getThreadNum() == 1) descend(depth);
      return Omp.getStacksize() / 1024 + "K fits";
    } catch (StackOverflowError e) {
      return Omp.getStacksize() / 1024 + "K overflows";
    }
  }

  static String setStacksize() {
    String before = recursion(50_000);
    Omp.setStacksize(256 << 10);
    Omp.pauseResource(Pause.HARD);
    return before + ", " + recursion(50_000);
  }

  private static int descend(int depth) {
    return depth == 0 ? 0 : 1 + descend(depth - 1);
  }
}
