package omp.agent.pragma;

import java.util.List;
import omp.agent.model.ClauseKind;
import org.jspecify.annotations.Nullable;

/** An argument of a marker call, or of a clause inside one. */
public sealed interface Argument {
  /** A call to a method of {@code omp.Clause}. No two calls in a pragma share an offset. */
  record Call(int offset, String method, List<Argument> arguments) implements Argument {
    Call(int offset, String method, Argument... arguments) {
      this(offset, method, List.of(arguments));
    }
  }

  /** Java, as the user wrote it. */
  record Expression(Text text) implements Argument {}

  /**
   * A variable that a clause names.
   *
   * @param index for {@code reduction(+:name[index])}, the one element that is meant
   */
  record Variable(Text name, ClauseKind clause, @Nullable Text index) implements Argument {}

  /** A reduction, whose operator is built in or comes from a {@code declare reduction}. */
  record Reduced(Text operator, Variable variable) implements Argument {}

  /** A constant of {@code omp.ProcBind}. */
  record Policy(int offset, String constant) implements Argument {}

  /** The name of a critical section. */
  record Name(Text text) implements Argument {}
}
