package omp.internal.link;

import omp.internal.config.Settings;
import omp.internal.hook.Events;
import omp.internal.hook.Hooks;
import omp.internal.loop.LoopMember;
import omp.internal.spi.Log;
import omp.internal.team.Cancelled;
import omp.internal.team.Site;
import omp.tool.CancelKind;

/** Cancellation. A thread leaves its construct by the throw of {@link Cancelled}. */
public final class Cancellations {
  // The constructs, as the ordinals of CancelKind.
  public static final int PARALLEL = 0;
  public static final int FOR = 1;
  public static final int SECTIONS = 2;
  public static final int TASKGROUP = 3;

  /** Spares a hot loop the message. Set by any thread; the log drops repeats. */
  private static boolean warned;

  private Cancellations() {}

  public static void cancel(LoopMember member, Site site, int kind, boolean condition) {
    if (!Settings.CANCELLATION) {
      if (!warned) {
        warned = true;
        Log.warnOnce(
            "cancellation",
            site.describe()
                + " does nothing, because cancellation is off; set OMP_CANCELLATION=true");
      }
    } else if (!condition) {
      point(member, site, kind);
    } else if (activate(member, site, kind)) {
      leave(site, kind, true);
    }
  }

  /** Returns false if there is no such construct around the thread. */
  private static boolean activate(LoopMember member, Site site, int kind) {
    if (kind == TASKGROUP) {
      return member.isInExplicitTask() && member.cancelGroup();
    } else if (kind != PARALLEL) {
      member.cancelLoop(site);
    } else if (member.team.catchesFailures()) {
      member.team.cancel();
    } else {
      return false;
    }
    return true;
  }

  public static void point(LoopMember member, Site site, int kind) {
    // Even with cancellation off, a thread that spins here must see that its region has failed.
    if (member.team.isStopping() && member.team.isFailing()) {
      member.team.leaveIfOver();
    }
    if (Settings.CANCELLATION && isCancelled(member, kind)) {
      leave(site, kind, false);
    }
  }

  private static boolean isCancelled(LoopMember member, int kind) {
    return member.team.isCancelled()
        || (kind == TASKGROUP
            ? member.isInExplicitTask() && member.isGroupCancelled()
            : kind != PARALLEL && member.isLoopCancelled());
  }

  private static void leave(Site site, int kind, boolean activated) {
    if (Hooks.ON) {
      Events.cancel(CancelKind.values()[kind], site, activated);
    }
    throw Cancelled.INSTANCE;
  }
}
