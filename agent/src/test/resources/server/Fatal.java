import omp.Omp;

/** Exits, or runs out of heap or stack, inside a region. */
public class Fatal {
  static Object[] hoard;

  public static void main(String[] args) {
    switch (args[0]) {
      case "exit" -> exit(Integer.parseInt(args[1]));
      case "heap" -> survive(3, OutOfMemoryError.class, Fatal::fillHeap);
      case "regions" -> survive(30, StackOverflowError.class, Fatal::nestRegions);
      case "tasks" -> survive(30, StackOverflowError.class, Fatal::startNestingTasks);
      case "edge" -> forkAtEveryDepth();
      default -> throw new IllegalArgumentException(args[0]);
    }
    System.out.println("then a team of " + team());
  }

  static int team() {
    int team = 0;
    //#omp parallel
    {
      //#omp barrier
      //#omp critical
      team++;
    }
    return team;
  }

  static void exit(int thread) {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> {
      long sum = 0;
      //#omp parallel for
      for (int i = 0; i < 100; i++) sum += Long.valueOf(i);
      System.out.println("hook " + sum);
    }));
    //#omp parallel
    {
      if (Omp.getThreadNum() == thread) System.exit(7);
      //#omp barrier
    }
  }

  static void survive(int rounds, Class<?> expected, Runnable action) {
    for (int round = 0; round < rounds; round++) {
      try {
        action.run();
        throw new AssertionError("nothing thrown");
      } catch (VirtualMachineError e) {
        hoard = null;
        if (!expected.isInstance(e)) throw e;
      }
    }
  }

  /** The heap is still full while the runtime handles the failure. */
  static void fillHeap() {
    //#omp parallel
    {
      while (Omp.getThreadNum() == 1) hoard = new Object[] {hoard, new long[8]};
      //#omp barrier
    }
  }

  static void nestRegions() {
    //#omp parallel
    {
      //#omp for schedule(dynamic)
      for (int i = 0; i < 2; i++) nestRegions();
    }
  }

  static void startNestingTasks() {
    //#omp parallel
    //#omp single
    nestTasks();
  }

  static void nestTasks() {
    //#omp task if(false)
    nestTasks();
    //#omp taskwait
  }

  /** On the way back from an overflow, the stack ends at each point of the fork and join in turn. */
  static void forkAtEveryDepth() {
    team();
    for (int round = 0; round < 2; round++) dive();
  }

  static int dive() {
    try {
      return dive();
    } catch (StackOverflowError e) {
      return team();
    }
  }
}
