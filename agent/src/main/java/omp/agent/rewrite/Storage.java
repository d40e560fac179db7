package omp.agent.rewrite;

import omp.agent.flow.Insns;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** Where generated code keeps a variable. */
abstract class Storage {
  /** The type of what {@link #load} pushes. */
  final Type type;

  Storage(Type type) {
    this.type = type;
  }

  abstract void load(Code code);

  /** Stores the value on the stack. */
  abstract void store(Code code);

  /** Loads the value for code that needs it to be of this type. */
  void loadAs(Code code, Type wanted) {
    load(code);
    if (type.equals(Insns.OBJECT)) {
      code.cast(wanted);
    }
  }

  /** The slot in which a debugger finds the variable, if there is one. */
  @Nullable Local slot() {
    return null;
  }
}
