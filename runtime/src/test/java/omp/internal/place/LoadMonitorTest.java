package omp.internal.place;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import omp.internal.spi.Log;
import omp.internal.spi.PlatformException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class LoadMonitorTest {
  private static final long AN_HOUR = 3_600_000_000_000L;

  private final CompletableFuture<Thread> sampler = new CompletableFuture<>();

  @Test
  void forkDoesNotWaitForASlowReadingWhichIsThenReused() throws Exception {
    CompletableFuture<Integer> reading = new CompletableFuture<>();
    AtomicInteger readings = new AtomicInteger();
    LoadMonitor monitor =
        monitor(AN_HOUR, ours -> readings.incrementAndGet() > 2 ? 0 : reading.join());

    assertEquals(LoadMonitor.UNLOADED, monitor.idleCpus());
    reading.complete(3);
    awaitReading(monitor, 3);
    Thread.sleep(30);
    assertEquals(3, monitor.idleCpus());

    assertTrue(sampler.get().isDaemon());
    monitor.stop();
    sampler.get().join();
  }

  @Test
  void threadEndsWhenNobodyAsksAndComesBack() throws Exception {
    AtomicInteger idle = new AtomicInteger(2);
    LoadMonitor monitor = monitor(0, ours -> idle.get());
    awaitReading(monitor, 2);
    sampler.get().join();
    idle.set(5);
    awaitReading(monitor, 5);
  }

  @Test
  void unreadableLoadWarnsOnceAndIsNotTriedAgain() throws Exception {
    List<String> messages = new CopyOnWriteArrayList<>();
    AtomicInteger attempts = new AtomicInteger();
    LoadMonitor monitor =
        monitor(
            0,
            ours -> {
              attempts.incrementAndGet();
              throw new PlatformException("it is a secret");
            });
    Log.install((level, line) -> messages.add(line));
    try {
      monitor.idleCpus();
      sampler.get().join();
      assertEquals(LoadMonitor.UNLOADED, monitor.idleCpus());
      Thread.sleep(30);
    } finally {
      Log.install(null);
    }
    assertEquals(1, attempts.get());
    assertEquals(1, messages.stream().filter(line -> line.contains("it is a secret")).count());
  }

  private LoadMonitor monitor(long interval, LoadMonitor.Gauge gauge) {
    return new LoadMonitor(
        ours -> {
          sampler.complete(Thread.currentThread());
          return gauge.idleCpus(ours);
        },
        interval);
  }

  private static void awaitReading(LoadMonitor monitor, int expected) throws InterruptedException {
    while (monitor.idleCpus() != expected) {
      Thread.sleep(1);
    }
  }
}
