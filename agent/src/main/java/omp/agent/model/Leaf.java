package omp.agent.model;

import static omp.agent.model.ClauseKind.COLLAPSE;
import static omp.agent.model.ClauseKind.COPYIN;
import static omp.agent.model.ClauseKind.COPYPRIVATE;
import static omp.agent.model.ClauseKind.DEFAULT;
import static omp.agent.model.ClauseKind.DEPEND;
import static omp.agent.model.ClauseKind.DETACH;
import static omp.agent.model.ClauseKind.DIST_SCHEDULE;
import static omp.agent.model.ClauseKind.FILTER;
import static omp.agent.model.ClauseKind.FINAL;
import static omp.agent.model.ClauseKind.FIRSTPRIVATE;
import static omp.agent.model.ClauseKind.GRAINSIZE;
import static omp.agent.model.ClauseKind.IF;
import static omp.agent.model.ClauseKind.IN_REDUCTION;
import static omp.agent.model.ClauseKind.LASTPRIVATE;
import static omp.agent.model.ClauseKind.LINEAR;
import static omp.agent.model.ClauseKind.MERGEABLE;
import static omp.agent.model.ClauseKind.NOGROUP;
import static omp.agent.model.ClauseKind.NOWAIT;
import static omp.agent.model.ClauseKind.NUM_TASKS;
import static omp.agent.model.ClauseKind.NUM_TEAMS;
import static omp.agent.model.ClauseKind.NUM_THREADS;
import static omp.agent.model.ClauseKind.PRIORITY;
import static omp.agent.model.ClauseKind.PRIVATE;
import static omp.agent.model.ClauseKind.PROC_BIND;
import static omp.agent.model.ClauseKind.REDUCTION;
import static omp.agent.model.ClauseKind.SAFELEN;
import static omp.agent.model.ClauseKind.SCHEDULE;
import static omp.agent.model.ClauseKind.SHARED;
import static omp.agent.model.ClauseKind.SIMDLEN;
import static omp.agent.model.ClauseKind.TASK_REDUCTION;
import static omp.agent.model.ClauseKind.THREAD_LIMIT;
import static omp.agent.model.ClauseKind.UNTIED;

import java.util.List;

/** A directive that is not a combination of others, with the clauses that it takes. */
public enum Leaf {
  PARALLEL(
      IF,
      NUM_THREADS,
      PROC_BIND,
      DEFAULT,
      SHARED,
      PRIVATE,
      FIRSTPRIVATE,
      COPYIN,
      REDUCTION,
      TASK_REDUCTION),
  TEAMS(IF, NUM_TEAMS, THREAD_LIMIT, DEFAULT, SHARED, PRIVATE, FIRSTPRIVATE, REDUCTION),
  FOR(
      SHARED,
      PRIVATE,
      FIRSTPRIVATE,
      LASTPRIVATE,
      LINEAR,
      REDUCTION,
      TASK_REDUCTION,
      SCHEDULE,
      COLLAPSE,
      ClauseKind.ORDERED,
      NOWAIT),
  SIMD(IF, PRIVATE, LASTPRIVATE, LINEAR, REDUCTION, COLLAPSE, SAFELEN, SIMDLEN),
  LOOP(SHARED, PRIVATE, LASTPRIVATE, REDUCTION, COLLAPSE),
  DISTRIBUTE(SHARED, PRIVATE, FIRSTPRIVATE, LASTPRIVATE, COLLAPSE, DIST_SCHEDULE),
  SECTIONS(PRIVATE, FIRSTPRIVATE, LASTPRIVATE, REDUCTION, TASK_REDUCTION, NOWAIT),
  SECTION,
  SINGLE(PRIVATE, FIRSTPRIVATE, COPYPRIVATE, NOWAIT),
  MASKED(FILTER),
  MASTER,
  CRITICAL,
  ATOMIC,
  ORDERED,
  DOACROSS,
  SCAN,
  BARRIER,
  FLUSH,
  TASK(
      IF,
      FINAL,
      UNTIED,
      MERGEABLE,
      PRIORITY,
      DEFAULT,
      SHARED,
      PRIVATE,
      FIRSTPRIVATE,
      IN_REDUCTION,
      DEPEND,
      DETACH),
  TASKLOOP(
      IF,
      FINAL,
      UNTIED,
      MERGEABLE,
      PRIORITY,
      DEFAULT,
      SHARED,
      PRIVATE,
      FIRSTPRIVATE,
      LASTPRIVATE,
      REDUCTION,
      IN_REDUCTION,
      COLLAPSE,
      GRAINSIZE,
      NUM_TASKS,
      NOGROUP),
  TASKGROUP(TASK_REDUCTION),
  TASKWAIT(DEPEND),
  TASKYIELD,
  CANCEL(IF),
  CANCELLATION_POINT;

  @SuppressWarnings("ImmutableEnumChecker") // An unmodifiable list.
  private final List<ClauseKind> clauses;

  Leaf(ClauseKind... clauses) {
    this.clauses = List.of(clauses);
  }

  /** Whether the clause may stand on this directive. */
  public boolean takes(ClauseKind clause) {
    return clauses.contains(clause);
  }
}
