import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.management.Attribute;
import javax.management.ObjectName;
import javax.management.RuntimeMBeanException;
import javax.management.openmbean.CompositeData;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;

/** Starts JMX or Flight Recorder after its first region. */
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
}
