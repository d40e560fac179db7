package omp.agent.rewrite;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import omp.agent.flow.Variable;
import omp.agent.sharing.Plan;
import omp.agent.sharing.Tallies;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** Gives a thread its own copy of the arrays that a loop only counts in, if they are small. */
final class TallyCopies {
  private final Code code;
  private final Bracket counting;

  /** Each shared array, with the one that stands for it in the loop. */
  private final Map<Local, Local> copies = new LinkedHashMap<>();

  /** Emits the start of the thread's part, and binds the arrays in the scope. */
  TallyCopies(Scope scope, Plan plan, Local loop) {
    code = scope.code;
    for (Map.Entry<Variable, Type> tally : plan.tallies.entrySet()) {
      Type type = tally.getValue();
      scope.storage(tally.getKey()).loadAs(code, type);
      Local shared = code.keep(type);
      code.call(Link.TALLIES, "open", loop, shared);
      for (Variable other : Tallies.otherNames(plan, type)) {
        scope.storage(other).loadAs(code, type);
        code.call(Link.TALLIES, "unlessAliased", shared);
      }
      code.cast(type);
      Local own = code.keep(type);
      scope.bind(tally.getKey(), own);
      scope.bind(key(tally.getKey()), shared);
      copies.put(shared, own);
    }
    counting = new Bracket(scope);
  }

  private static Object key(Variable array) {
    return List.of(TallyCopies.class, array);
  }

  /** The array that all threads have; null where no copy stands for it, as in a short run. */
  static @Nullable Storage shared(Scope scope, Variable array) {
    return scope.peek(key(array));
  }

  /** Emits the end of the thread's part. What was counted before an exception counts too. */
  void addUp() {
    counting.beginFailure();
    close();
    counting.rethrow();
    close();
  }

  private void close() {
    for (Map.Entry<Local, Local> copy : copies.entrySet()) {
      code.call(Link.TALLIES, "close", copy.getValue(), copy.getKey());
    }
  }
}
