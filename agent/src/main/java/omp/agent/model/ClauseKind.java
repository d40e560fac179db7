package omp.agent.model;

import org.jspecify.annotations.Nullable;

/** A clause as pragmas spell it, with the methods of {@code omp.Clause} that stand for it. */
public enum ClauseKind {
  IF("if", "when"),
  NUM_THREADS("num_threads", "numThreads"),
  PROC_BIND("proc_bind", "procBind"),
  NUM_TEAMS("num_teams", "numTeams"),
  THREAD_LIMIT("thread_limit", "threadLimit"),
  FILTER("filter", "filter"),
  NOWAIT("nowait", "nowait"),
  SCHEDULE(
      "schedule",
      "staticSchedule",
      "dynamic",
      "guided",
      "auto",
      "runtime",
      "monotonic",
      "nonmonotonic"),
  DIST_SCHEDULE("dist_schedule", "distSchedule"),
  COLLAPSE("collapse", "collapse"),
  ORDERED("ordered", "ordered"),
  SAFELEN("safelen", "safelen"),
  SIMDLEN("simdlen", "simdlen"),
  DEFAULT("default", "defaultNone", "defaultShared", "defaultPrivate", "defaultFirstprivate"),
  SHARED("shared", "shared"),
  PRIVATE("private", "privates"),
  FIRSTPRIVATE("firstprivate", "firstprivate"),
  LASTPRIVATE("lastprivate", "lastprivate"),
  COPYIN("copyin", "copyin"),
  COPYPRIVATE("copyprivate", "copyprivate"),
  LINEAR("linear", "linear"),
  REDUCTION(
      "reduction",
      "sum",
      "product",
      "bitAnd",
      "bitOr",
      "bitXor",
      "and",
      "or",
      "min",
      "max",
      "reduction",
      "reductionFrom",
      "inscan"),
  TASK_REDUCTION("task_reduction", "taskReduction"),
  IN_REDUCTION("in_reduction", "inReduction"),
  DEPEND("depend", "dependIn", "dependOut", "dependInout", "dependMutexinoutset"),
  FINAL("final", "finalWhen"),
  MERGEABLE("mergeable", "mergeable"),
  UNTIED("untied", "untied"),
  PRIORITY("priority", "priority"),
  DETACH("detach", "detach"),
  GRAINSIZE("grainsize", "grainsize"),
  NUM_TASKS("num_tasks", "numTasks"),
  NOGROUP("nogroup", "nogroup");

  private final String spelling;

  @SuppressWarnings("ImmutableEnumChecker") // Never written after construction.
  private final String[] methods;

  ClauseKind(String spelling, String... methods) {
    this.spelling = spelling;
    this.methods = methods;
  }

  /** The clause's name in a pragma. */
  public String spelling() {
    return spelling;
  }

  /** The method of {@code omp.Clause}; the first of them where the argument selects one. */
  public String method() {
    return methods[0];
  }

  /** The clause that a method of {@code omp.Clause} stands for. */
  public static @Nullable ClauseKind ofMethod(String name) {
    for (ClauseKind kind : values()) {
      for (String method : kind.methods) {
        if (method.equals(name)) {
          return kind;
        }
      }
    }
    return null;
  }
}
