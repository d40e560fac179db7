package omp.internal.task;

import omp.internal.hook.Events;
import omp.internal.hook.Hooks;
import omp.internal.team.Site;
import omp.tool.SyncKind;
import org.jspecify.annotations.Nullable;

/** A {@code taskgroup}, whether written or implied by a {@code taskloop}, as tools see it. */
public final class Groups {
  private Groups() {}

  public static void begin(TaskMember member, Site site) {
    if (Hooks.ON) {
      Events.taskgroupBegin(site);
    }
    member.beginGroup();
  }

  public static void end(TaskMember member, Site site) {
    close(member, site, null);
  }

  public static void abandon(TaskMember member, Throwable thrown) {
    close(member, null, thrown);
  }

  private static void close(TaskMember member, @Nullable Site site, @Nullable Throwable thrown) {
    if (Hooks.ON) {
      Events.syncBegin(SyncKind.TASKGROUP, site);
    }
    if (thrown == null) {
      member.endGroup();
    } else {
      member.abandonGroup(thrown);
    }
    if (Hooks.ON) {
      Events.syncEnd();
    }
  }
}
