package omp.agent.rewrite;

import omp.agent.flow.Insns;
import omp.agent.flow.MethodFlow;
import omp.agent.flow.Operand;
import omp.agent.flow.Variable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;

/** Redirects one of the user's reads or writes of a variable to where the variable now is. */
final class VariableAccess {
  private VariableAccess() {}

  /** False if the instruction uses no variable, or a field that has not moved. */
  static boolean emit(Scope scope, int index) {
    Variable variable = scope.flow.variable(index);
    if (variable == null || !hasMoved(scope, variable)) {
      return false;
    }
    Code code = scope.code;
    AbstractInsnNode insn = scope.flow.insn(index);
    Storage storage = scope.storage(variable);
    if (insn instanceof IincInsnNode increment) {
      increment(scope, storage, index, increment.incr);
    } else if (Insns.readsVariable(insn)) {
      if (insn.getOpcode() == Opcodes.GETFIELD) {
        code.op(Opcodes.POP);
      }
      load(scope, storage, index);
    } else {
      if (storage instanceof ThreadPrivateField
          && scope.flow.method.name.equals("<clinit>")
          && code.offset == 0
          && insn instanceof FieldInsnNode field
          && field.owner.equals(scope.flow.owner.name)) {
        // Later copies of a field with no simple initialiser start from the field itself.
        code.dup(storage.type);
        new FieldStorage(field, null).store(code);
      }
      store(code, storage, index);
      if (insn.getOpcode() == Opcodes.PUTFIELD) {
        code.op(Opcodes.POP);
      }
    }
    return true;
  }

  /** Whether accesses to the variable go through a storage; those to a local always do. */
  static boolean hasMoved(Scope scope, Variable variable) {
    return variable.field == null
        || scope.find(variable) != null
        || scope.rewriting.classes.isThreadPrivate(variable.field);
  }

  /** The storage as it acts at an instruction: a lazy cell outside its span is a plain local. */
  static Storage at(Storage storage, int index) {
    return storage instanceof LazyCell lazy && !lazy.span.get(index) ? lazy.local : storage;
  }

  /** Pushes the value with the type that the code after the original load relies on. */
  static void load(Scope scope, Storage storage, int index) {
    MethodFlow flow = scope.flow;
    Storage source = at(storage, index);
    Operand expected = flow.opcode(index) == Opcodes.IINC ? null : flow.result(index);
    if (expected != null && expected.isNull() && source.type.equals(Insns.OBJECT)) {
      scope.code.op(Opcodes.ACONST_NULL);
    } else {
      source.loadAs(scope.code, expected == null ? source.type : expected.asType());
    }
  }

  private static void store(Code code, Storage storage, int index) {
    if (storage instanceof LazyCell lazy && !lazy.span.get(index)) {
      lazy.restart(code);
    } else {
      storage.store(code);
    }
  }

  private static void increment(Scope scope, Storage storage, int index, int amount) {
    Code code = scope.code;
    if (storage instanceof Local local) {
      code.add(new IincInsnNode(local.slot, amount));
    } else {
      load(scope, storage, index);
      code.push(amount);
      code.op(Opcodes.IADD);
      store(code, storage, index);
    }
  }
}
