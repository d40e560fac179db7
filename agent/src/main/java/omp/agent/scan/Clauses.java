package omp.agent.scan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import omp.agent.flow.Variable;
import omp.agent.model.ClauseKind;
import org.jspecify.annotations.Nullable;

/** The arguments of one marker call. */
public final class Clauses {
  public final List<ClauseCall> calls = new ArrayList<>();

  /** The instructions that only name variables, push constants or build argument arrays. */
  public final BitSet scaffolding = new BitSet();

  /** The name of a critical block; empty for the unnamed one. */
  public String name = "";

  public int collapse = 1;

  /** The n of {@code ordered(n)}, or 0. */
  public int doacross;

  /** The arguments of these clauses, or 0. */
  public int safelen;

  public int simdlen;

  /** The ordinal of the {@code omp.ProcBind} constant, or -1. */
  public int procBind = -1;

  /** The first clause of the kind. */
  public @Nullable ClauseCall find(ClauseKind kind) {
    for (ClauseCall call : calls) {
      if (call.kind == kind) {
        return call;
      }
    }
    return null;
  }

  public boolean has(ClauseKind kind) {
    return find(kind) != null;
  }

  /** Whether this method of {@code omp.Clause} is called. */
  public boolean uses(String method) {
    for (ClauseCall call : calls) {
      if (call.method.equals(method)) {
        return true;
      }
    }
    return false;
  }

  /** The run-time argument of the clause, if it is there and has one. */
  public @Nullable Argument argument(ClauseKind kind) {
    for (ClauseCall call : calls) {
      if (call.kind == kind && !call.arguments.isEmpty()) {
        return call.arguments.get(0);
      }
    }
    return null;
  }

  /** The entries of all clauses of the kind. */
  public List<Item> items(ClauseKind kind) {
    List<Item> items = new ArrayList<>();
    for (ClauseCall call : calls) {
      if (call.kind == kind) {
        items.addAll(call.items);
      }
    }
    return items;
  }

  /** Whether a clause of the kind lists the variable. */
  public boolean names(ClauseKind kind, Variable variable) {
    for (Item item : items(kind)) {
      if (variable.equals(item.variable)) {
        return true;
      }
    }
    return false;
  }
}
