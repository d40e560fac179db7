package omp.agent.boot;

import java.lang.invoke.MethodHandles;

/**
 * Loading and verifying classes is most of the time to the first region. While the thread that met
 * the first marked class reads it, this one loads what that thread needs next, on another
 * processor. It runs no static initialiser of the product, so the program cannot tell.
 */
final class Preloader extends Thread {
  /** Each row is a package and classes of it, in the order in which a parallel loop needs them. */
  static final String[] CLASSES = {
    "omp.agent.sharing Planner Plan Footprint Guards NamedVariables Sharing Reduction Scan"
        + " LoopInference HeapRaces HeldLocks Escapes",
    "omp.agent.rewrite Rewriting Code Copier Constructs LoopEmitter NestIterations LevelRange Privates"
        + " CallSites Slices InnerLoop RegionEmitter Outline SliceBody LoopSchedule Finisher"
        + " LocalNames Totals",
    "org.objectweb.asm ClassWriter SymbolTable ByteVector MethodWriter AnnotationWriter Frame",
    "omp.internal.config Settings Environment Configuration Variable Grammar RunSchedule",
    "omp.internal.link Regions Loops Reductions Sites",
    "omp.internal.hook Hooks FlightSignal",
    "omp.internal.loop LoopMember Loop DispatchRing Worksharing Pacer Deal Dispatch",
    "omp.internal.sync Line Bell Handles Waiter WaitPolicy",
    "omp.internal.team ThreadContext Fork Team Controls InitialiserCheck Seat Crew Solo Sizing Pool"
        + " WorkerFactory Worker Briefing Tree Barrier Share",
  };

  private Preloader() {
    super(null, null, "omp-preloader", 0, false);
  }

  static void startIfUseful() {
    // With one lock for all its classes, the parent loader could deadlock the two threads.
    ClassLoader parent = Preloader.class.getClassLoader();
    if (Runtime.getRuntime().availableProcessors() > 1
        && parent != null
        && parent.isRegisteredAsParallelCapable()) {
      Thread thread = new Preloader();
      thread.setDaemon(true);
      try {
        thread.start();
      } catch (OutOfMemoryError noThread) {
        // The classes load when they are needed.
      }
    }
  }

  @Override
  @SuppressWarnings("ReturnValueIgnored")
  public void run() {
    try {
      for (String row : CLASSES) {
        String[] words = row.split(" ", -1);
        for (int i = 1; i < words.length; i++) {
          // Asking for its members makes the JVM verify a class.
          Class.forName(words[0] + "." + words[i], false, PrivateLoader.INSTANCE).getConstructors();
        }
      }
      // The JDK generates classes for the first constant handle, which every construct links to.
      MethodHandles.constant(Object.class, "");
    } catch (ClassNotFoundException | LinkageError | VirtualMachineError e) {
      // The thread that needs the class meets the same failure, and reports it.
    }
  }
}
