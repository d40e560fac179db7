import java.util.concurrent.atomic.LongAdder;
import omp.OmpEvent;

/** Makes more tasks than a small heap or stack could hold at once. */
public class ManyTasks {
  public static void main(String[] args) {
    LongAdder done = new LongAdder();
    long[] cell = new long[1_000_001];
    long state = 0;
    OmpEvent allMade = new OmpEvent();
    //#omp parallel
    //#omp single
    switch (args[0]) {
      case "independent" -> {
        for (int i = 0; i < 100_000_000; i++) {
          //#omp task
          done.increment();
        }
      }
      case "dependent" -> {
        for (int i = 0; i < 3_000_000; i++) {
          //#omp task depend(inout: state)
          state++;
        }
      }
      default -> {
        // Nothing can start until the whole chain exists, so one completion releases it all.
        //#omp task depend(out: cell[0]) detach(allMade)
        cell[0] = 0;
        for (int i = 1; i < cell.length; i++) {
          //#omp task depend(in: cell[i - 1]) depend(out: cell[i])
          cell[i] = cell[i - 1] + 1;
        }
        allMade.fulfill();
      }
    }
    System.out.println(done.sum() + state + cell[cell.length - 1]);
  }
}
