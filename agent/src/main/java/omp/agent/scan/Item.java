package omp.agent.scan;

import java.util.List;
import omp.agent.flow.Variable;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** One entry in a clause's list of variables. Only {@code depend} lists anything else. */
public final class Item {
  /** The instruction that would read the entry. */
  public final int access;

  /** The local or field, or null for an array element or any other expression. */
  public final @Nullable Variable variable;

  /** The source type of a primitive, else the verifier's type. */
  public final Type type;

  /** For {@code depend}: an element's array and index, a field's object, or the object itself. */
  public final List<Argument> address;

  Item(int access, @Nullable Variable variable, Type type, List<Argument> address) {
    this.access = access;
    this.variable = variable;
    this.type = type;
    this.address = address;
  }
}
