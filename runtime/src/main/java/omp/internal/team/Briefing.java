package omp.internal.team;

import java.lang.ref.WeakReference;
import omp.internal.place.Machine;
import omp.internal.place.Seating;

/**
 * Copies a request into the team's description. Every field is compared before it is written: a
 * store of the same value would still take the cache line from every worker.
 */
final class Briefing {
  private Briefing() {}

  static void brief(Team team, Member caller, Request request, int size) {
    shape(team, caller.team, request.league, size);
    Site site = request.site();
    if (team.site != site.handle) {
      team.site = site.handle;
    }
    inheritControls(team, caller.controls, request);
    range(team, request);
    if (size > 1) {
      lendLoader(team, Thread.currentThread().getContextClassLoader());
    }
    if (Machine.SEATED) {
      Seating seating = Seating.of(team.seating, request.binding, size, request.league);
      if (team.seating != seating) {
        team.seating = seating;
      }
    }
  }

  private static void shape(Team team, Team enclosing, boolean league, int size) {
    if (size > 1 && (team.barrier == null || team.barrier.size != size)) {
      team.connect(size);
    }
    int level = enclosing.level + (league ? 0 : 1);
    int activeLevel = enclosing.activeLevel + (league || size == 1 ? 0 : 1);
    Team outer = enclosing.size > 1 ? enclosing : enclosing.outer;
    if (team.size != size
        || team.league != league
        || team.level != level
        || team.activeLevel != activeLevel
        || team.outer != outer) {
      team.size = size;
      team.league = league;
      team.level = level;
      team.activeLevel = activeLevel;
      team.outer = outer;
    }
  }

  @SuppressWarnings("ReferenceEquality") // Equal controls that are not the same cost one store.
  private static void inheritControls(Team team, Controls outer, Request request) {
    if (request.league) {
      team.controls = Sizing.forLeague(outer, team.size, request.threadLimit);
      team.controlsFrom = null;
    } else if (team.controlsFrom != outer || team.controlsLevel != team.level) {
      team.controls = Sizing.forLevel(outer, team.level);
      team.controlsFrom = outer;
      team.controlsLevel = team.level;
    }
  }

  private static void range(Team team, Request request) {
    if (team.ranged != request.ranged) {
      team.ranged = request.ranged;
    }
    if (request.ranged
        && (team.from != request.from
            || team.to != request.to
            || team.schedule != request.schedule
            || team.chunk != request.chunk)) {
      team.from = request.from;
      team.to = request.to;
      team.schedule = request.schedule;
      team.chunk = request.chunk;
    }
  }

  private static void lendLoader(Team team, ClassLoader loader) {
    if (loader == Worker.IDLE_LOADER) {
      if (team.loader != null) {
        team.loader = null;
      }
    } else if (team.loader == null || !team.loader.refersTo(loader)) {
      team.loader = new WeakReference<>(loader);
    }
  }
}
