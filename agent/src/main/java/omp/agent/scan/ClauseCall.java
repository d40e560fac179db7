package omp.agent.scan;

import java.util.ArrayList;
import java.util.List;
import omp.agent.model.ClauseKind;

/** One call of a method of {@code omp.Clause}. */
public final class ClauseCall {
  public final ClauseKind kind;

  /** The method; for a wrapped reduction, that of the reduction inside. */
  public final String method;

  public final boolean inscan;

  /** The instruction that makes the call. */
  public final int call;

  public final List<Item> items = new ArrayList<>();

  /** What is on the stack at the call once the scaffolding is gone, deepest first. */
  public final List<Argument> arguments = new ArrayList<>();

  ClauseCall(ClauseKind kind, String method, boolean inscan, int call) {
    this.kind = kind;
    this.method = method;
    this.inscan = inscan;
    this.call = call;
  }
}
