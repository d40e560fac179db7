package omp.agent.flow;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;

/**
 * A local, known by its slot and stack type, or a field reached from a local or a static field.
 * Compilers reuse slots, so a local means one source variable only within that variable's scope.
 */
public final class Variable {
  /** The slot of a local; -1 for a field. */
  public final int slot;

  /** The stack type of a local, or the declared type of a field. */
  public final Type type;

  public final @Nullable FieldInsnNode field;

  /** What holds an instance field. */
  public final @Nullable Variable base;

  private final String key;

  public Variable(int slot, Type type) {
    this.slot = slot;
    this.type = Insns.stackType(type);
    this.field = null;
    this.base = null;
    this.key = "$" + slot + this.type.getDescriptor().charAt(0);
  }

  public Variable(FieldInsnNode field, @Nullable Variable base) {
    this.slot = -1;
    this.type = Type.getType(field.desc);
    this.field = field;
    this.base = base;
    this.key = (base == null ? field.owner : base.key) + "." + field.name;
  }

  public boolean isLocal() {
    return field == null;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Variable variable && key.equals(variable.key);
  }

  @Override
  public int hashCode() {
    return key.hashCode();
  }

  @Override
  public String toString() {
    return key;
  }
}
