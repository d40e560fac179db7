package omp.internal.link;

import omp.Region;
import omp.internal.loop.LoopMember;
import omp.internal.spi.Log;
import omp.internal.sync.Mutex;
import omp.internal.team.Fork;
import omp.internal.team.Site;

/**
 * The bodies of markers that were not rewritten, because there is no agent or the construct was
 * refused. They give the one-thread result, and still exclude and wait for other threads.
 */
public final class Unwoven {
  private static final Region NOTHING =
      new Region() {
        @Override
        public void close() {}
      };

  /** Whether a marker needs no word about the agent. Set by any thread; the log drops repeats. */
  private static volatile boolean explained;

  /** Apart, so that the agent's first call loads none of the runtime. */
  private static final class Unknown {
    static final Site SITE = new Site("marker", 0, "unknown", "unknown", 0, null);
  }

  private Unwoven() {}

  /** Says that whatever is left unwoven has had a warning of its own. */
  public static void agentAttached() {
    explained = true;
  }

  /** Stands before a refused marker under the option {@code strict}. */
  public static void refused(String message) {
    throw new IllegalStateException(message);
  }

  /** Opens a team of one, to which the constructs inside bind. */
  public static Region region() {
    Fork fork = member().idleFork();
    fork.prepare(Unknown.SITE, 0, 0);
    fork.enterAlone();
    return new Region() {
      @Override
      public void close() {
        try {
          fork.leaveAlone();
        } finally {
          fork.release();
        }
      }
    };
  }

  public static Region sharedBlock() {
    sharedLoop();
    return NOTHING;
  }

  public static Region critical(String name) {
    return locked(Mutex.critical(name));
  }

  public static Region atomic() {
    return locked(Mutex.ATOMICS);
  }

  private static Region locked(Mutex mutex) {
    LoopMember member = member();
    Regions.enter(mutex, member, Unknown.SITE);
    return new Region() {
      @Override
      public void close() {
        Regions.exit(mutex, member, Unknown.SITE);
      }
    };
  }

  /** A block that is right if the thread that meets it just runs it. */
  public static Region block() {
    member();
    return NOTHING;
  }

  public static Region taskgroup() {
    LoopMember member = member();
    Tasks.beginGroup(member, Unknown.SITE);
    return new Region() {
      @Override
      public void close() {
        Tasks.endGroup(member, Unknown.SITE);
      }
    };
  }

  /** A marker that is right if it does nothing. */
  public static void nothing() {
    member();
  }

  /** Every thread of a team would run all of the construct, which no marker call can prevent. */
  public static void sharedLoop() {
    if (member().size > 1) {
      throw new IllegalStateException(
          "a work-sharing marker that was not rewritten was reached by a team of several threads; mend what its warning names, or weave its class");
    }
  }

  public static void barrier() {
    Regions.barrier(member(), Unknown.SITE);
  }

  public static void taskwait() {
    Tasks.taskwait(member(), Unknown.SITE);
  }

  private static LoopMember member() {
    if (!explained) {
      explained = true;
      Log.warnOnce(
          "no-agent",
          "no agent is attached, so marked code runs on one thread; start java with -javaagent:omp-agent.jar, or weave the classes");
    }
    return LoopMember.current();
  }
}
