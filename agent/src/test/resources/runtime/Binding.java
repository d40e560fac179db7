import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import omp.Omp;

/** Reads masks back from Linux. The process has two CPUs, and a mask is shown as a, b or ab. */
public class Binding {
  static final String A = System.getProperty("a"), B = System.getProperty("b");

  static String mask() throws IOException {
    return maskIn(Files.readString(Path.of("/proc/thread-self/status")));
  }

  static String maskIn(String status) {
    return name(status.replaceAll("(?s).*Cpus_allowed_list:\\s*(\\S+).*", "$1"));
  }

  static String name(Object cpus) {
    return cpus.toString().equals(A) ? "a" : cpus.toString().equals(B) ? "b" : "ab";
  }

  static String maskOfProcess() throws IOException {
    return maskIn(new String(new ProcessBuilder("cat", "/proc/self/status").start().getInputStream().readAllBytes()));
  }

  /** Gives the masks of a team of this size, and then the caller's. */
  static String team(int size) throws IOException {
    String[] masks = new String[size];
    //#omp parallel num_threads(size)
    masks[Omp.getThreadNum()] = mask();
    return String.join(" ", masks) + ", then " + mask();
  }

  static String defaultTeam() throws IOException {
    return team(Omp.getMaxThreads());
  }

  /** A loop too short to be worth a fork still runs each share on its own place. */
  static String shortLoop() throws IOException {
    String[] masks = new String[2];
    for (int round = 0; round < 200; round++) {
      //#omp parallel for num_threads(2) schedule(static)
      for (int i = 0; i < 2; i++) masks[i] = mask();
      Probe.check(masks[0].equals("a") && masks[1].equals("b"), "a share ran elsewhere");
    }
    return String.join(" ", masks);
  }

  static String clause() throws IOException {
    String[] masks = new String[2];
    //#omp parallel num_threads(2) proc_bind(primary)
    masks[Omp.getThreadNum()] = mask();
    return String.join(" ", masks) + ", " + team(2);
  }

  static String nested() throws IOException {
    String[] inner = new String[2];
    //#omp parallel num_threads(2)
    inner[Omp.getThreadNum()] = team(2);
    return String.join("; ", inner) + "; " + mask();
  }

  static String league() throws IOException {
    String[] masks = new String[2];
    //#omp teams num_teams(2)
    masks[Omp.getTeamNum()] = mask();
    return String.join(" ", masks) + ", then " + mask();
  }

  static String routines() {
    String[] seen = new String[2];
    //#omp parallel num_threads(2)
    seen[Omp.getThreadNum()] =
        Omp.getPlaceNum() + " " + name(Omp.getPlaceProcIds(Omp.getPlaceNum())[0]) + " " + name(Omp.getProcId())
            + " " + name(Omp.captureAffinity("%A")) + " " + Arrays.toString(Omp.getPartitionPlaceNums());
    return Omp.getNumPlaces() + " " + Omp.getProcBind() + "; " + String.join("; ", seen);
  }

  /** Gives the masks of a thread and a process that start after a region, and the JVM's processor count. */
  static String later() throws Exception {
    team(2);
    return Probe.start(Binding::mask).get() + " " + maskOfProcess() + " " + Runtime.getRuntime().availableProcessors();
  }

  /** Gives the masks of threads that each member starts inside a region, and those of the next team. */
  static String inside() throws Exception {
    String[] masks = new String[2];
    //#omp parallel num_threads(2)
    masks[Omp.getThreadNum()] = Probe.start(Binding::mask).get();
    return String.join(" ", masks) + ", " + team(2);
  }

  static String failure() throws IOException {
    try {
      //#omp parallel num_threads(2)
      if (Omp.getThreadNum() == 0) throw new IllegalStateException(mask());
      return "nothing thrown";
    } catch (IllegalStateException e) {
      return e.getMessage() + ", then " + mask();
    }
  }

  /** The caller has a mask of its own, narrower than the process's. */
  static String narrowCaller() throws Exception {
    team(2);
    String id = Path.of("/proc/thread-self").toRealPath().getFileName().toString();
    new ProcessBuilder("taskset", "-pc", B, id).start().waitFor();
    return team(2);
  }

  static String virtual() throws Exception {
    var executor = (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    return executor.submit(() -> team(2)).get();
  }

  static String jna() throws IOException {
    team(2);
    Omp.getNumPlaces();
    Omp.getProcessCpuTime();
    return Files.readString(Path.of("/proc/self/maps")).matches("(?s).*/jna\\d+\\.tmp.*") ? "loaded" : "absent";
  }

  static String display() {
    for (int size : List.of(2, 2, 2, 3)) Probe.team(size);
    return "end";
  }
}
