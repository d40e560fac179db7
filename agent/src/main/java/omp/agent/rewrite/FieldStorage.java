package omp.agent.rewrite;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;

/** A field that a clause names, itself. */
final class FieldStorage extends Storage {
  private final FieldInsnNode field;

  /** What holds the object; null for a static field. */
  private final @Nullable Storage base;

  FieldStorage(FieldInsnNode field, @Nullable Storage base) {
    super(Type.getType(field.desc));
    this.field = field;
    this.base = base;
  }

  @Override
  void load(Code code) {
    if (base != null) {
      base.loadAs(code, Type.getObjectType(field.owner));
    }
    access(code, base == null ? Opcodes.GETSTATIC : Opcodes.GETFIELD);
  }

  @Override
  void store(Code code) {
    if (base != null) {
      Local value = code.keep(type);
      base.loadAs(code, Type.getObjectType(field.owner));
      value.load(code);
    }
    access(code, base == null ? Opcodes.PUTSTATIC : Opcodes.PUTFIELD);
  }

  private void access(Code code, int opcode) {
    code.add(new FieldInsnNode(opcode, field.owner, field.name, field.desc));
  }
}
