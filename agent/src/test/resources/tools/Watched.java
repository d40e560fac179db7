import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import javax.management.Attribute;
import javax.management.ObjectName;
import javax.management.RuntimeMBeanException;
import javax.management.openmbean.CompositeData;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import omp.Omp;
import omp.debug.Snapshot;

/** Starts JMX, Flight Recorder, snapshots or a shutdown after its first region. */
public class Watched {
  public static void main(String[] arguments) throws Exception {
    System.out.println(region());
    Watched.class.getDeclaredMethod(arguments[0]).invoke(null);
  }

  static int region() {
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    //#omp parallel num_threads(2) // region
    threads.add(Thread.currentThread());
    return threads.size();
  }

  static void jmx() throws Exception {
    var server = ManagementFactory.getPlatformMBeanServer();
    var name = new ObjectName("omp:type=Runtime");
    while (!server.isRegistered(name)) Thread.sleep(10);
    var snapshot = (CompositeData) server.getAttribute(name, "Snapshot");
    System.out.println(snapshot.get("version") + " " + ((Object[]) snapshot.get("roots")).length);
    server.setAttribute(name, new Attribute("RegionThreads", "Watched.java:region:1-0=3"));
    System.out.println(region());
    try {
      server.setAttribute(name, new Attribute("RegionThreads", "nonsense"));
    } catch (RuntimeMBeanException e) {
      System.out.println(server.getAttribute(name, "RegionThreads"));
    }
    server.setAttribute(name, new Attribute("RegionThreads", ""));
    System.out.println(region());
  }

  static void jfr() throws Exception {
    Path file = Path.of("late.jfr");
    try (var recording = new Recording()) {
      recording.start();
      region();
      recording.stop();
      region();
      recording.dump(file);
    }
    for (var event : RecordingFile.readAllEvents(file)) {
      if (event.getEventType().getName().equals("omp.Region")) {
        System.out.println(event.getString("file") + ":" + event.getInt("line") + " " + event.getInt("teamSize"));
      }
    }
  }

  static volatile boolean enough;

  /** Takes snapshots while teams form, change size and run tasks. */
  static void busy() throws Exception {
    var watcher = new Thread(() -> {
      try {
        boolean sawBoth = false;
        for (int taken = 0; taken < 300 || !sawBoth; taken++) {
          Snapshot snapshot = Omp.snapshot();
          sawBoth |= !snapshot.teams().isEmpty() && !snapshot.tasks().isEmpty();
          if (snapshot.toText().isEmpty() || snapshot.toJson().isEmpty()) throw new AssertionError();
        }
        System.out.println("saw teams and tasks");
      } finally {
        enough = true;
      }
    });
    watcher.start();
    for (int round = 0; !enough; round++) {
      int[] cells = new int[2];
      //#omp parallel num_threads(1 + round % 4)
      //#omp single
      for (int i = 0; i < 50; i++) {
        //#omp task depend(inout: cells[0])
        cells[0] += region();
        //#omp task
        {
          //#omp critical
          cells[1]++;
        }
      }
      if (cells[0] != 100 || cells[1] != 50) throw new AssertionError(cells[0] + " " + cells[1]);
    }
  }

  /** Like a server, its shutdown waits for the main thread, which is in a loop that does not end. */
  static void shutdown() {
    var over = new CountDownLatch(1);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> {
      try {
        over.await();
      } catch (InterruptedException e) {
        throw new IllegalStateException(e);
      }
    }));
    try {
      //#omp parallel num_threads(2) // endless
      {
        if (Omp.getThreadNum() == 1) new Thread(() -> System.exit(0)).start();
        while (!enough) {
          //#omp barrier
        }
      }
    } catch (CancellationException e) {
      System.out.println(e.getMessage());
    } finally {
      over.countDown();
    }
  }
}
