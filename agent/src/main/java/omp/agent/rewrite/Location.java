package omp.agent.rewrite;

import omp.agent.flow.Insns;
import omp.agent.flow.MethodFlow;
import omp.agent.flow.Variable;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/**
 * What a store writes, where other threads can reach it: a cell, a field or an array element. Its
 * operations take the store's own address operands from the stack.
 */
final class Location {
  /** In the order of the array store opcodes. */
  private static final String[] ELEMENTS = {
    "Int", "Long", "Float", "Double", "Ref", "Byte", "Char", "Short"
  };

  /** The stack type of the value. */
  final Type type;

  /** The cell or lazy cell of a local. */
  final @Nullable Storage storage;

  private final Code code;
  private final int store;

  private Location(Code code, int store, Type type, @Nullable Storage storage) {
    this.code = code;
    this.store = store;
    this.type = Insns.stackType(type);
    this.storage = storage;
  }

  /** The location of a store; null if only this thread can reach it. */
  static @Nullable Location of(Scope scope, int store) {
    MethodFlow flow = scope.flow;
    Variable variable = flow.variable(store);
    if (variable != null && VariableAccess.hasMoved(scope, variable)) {
      Storage storage = VariableAccess.at(scope.storage(variable), store);
      return storage instanceof Cell || storage instanceof LazyCell
          ? new Location(scope.code, store, storage.type, storage)
          : null;
    }
    Type type =
        flow.insn(store) instanceof FieldInsnNode field
            ? Type.getType(field.desc)
            : Insns.typeInFamily(flow.opcode(store) - Opcodes.IASTORE);
    return new Location(scope.code, store, type, null);
  }

  /** Whether {@link #add} can be used. */
  boolean adds() {
    Type declared =
        code.flow.insn(store) instanceof FieldInsnNode field ? Type.getType(field.desc) : type;
    boolean whole = declared.getSort() == Type.INT || declared.getSort() == Type.LONG;
    return whole
        && !(storage instanceof LazyCell)
        && (!Insns.storesElement(code.flow.insn(store))
            || code.flow.opcode(store) <= Opcodes.LASTORE);
  }

  /** Atomically adds the value on the stack. */
  void add() {
    if (storage instanceof Cell cell) {
      Local amount = code.keep(type);
      dropReceiver();
      code.call(
          Link.ATOMICS,
          type.getSort() == Type.LONG ? "addLong" : "addIntCell",
          cell.holder,
          Constant.of(cell.index),
          amount);
    } else if (code.flow.insn(store) instanceof FieldInsnNode field) {
      callOnField(field, "fieldAdd", field.desc + ")V");
    } else {
      code.call(Link.ATOMICS, "add" + ELEMENTS[code.flow.opcode(store) - Opcodes.IASTORE]);
    }
  }

  /** Stores the value if the location still holds the expected one, and pushes whether it did. */
  void compareAndSet(Local expected, Local value) {
    if (storage != null) {
      dropReceiver();
      for (Local operand : new Local[] {expected, value}) {
        operand.load(code);
        Bits.pack(code, type);
      }
      Cell cell =
          storage instanceof LazyCell lazy ? new Cell(lazy.holder, 0, type, true) : (Cell) storage;
      code.call(Link.CELLS, Bits.named("swap", type), cell.holder, Constant.of(cell.index));
    } else if (code.flow.insn(store) instanceof FieldInsnNode field) {
      expected.load(code);
      code.cast(Type.getType(field.desc));
      value.load(code);
      callOnField(field, "fieldCas", field.desc + field.desc + ")Z");
    } else {
      code.call(
          Link.ATOMICS,
          "cas" + ELEMENTS[code.flow.opcode(store) - Opcodes.IASTORE],
          expected,
          value);
    }
  }

  /** A private copy of a field, shared further in, needs no object. */
  private void dropReceiver() {
    if (code.flow.opcode(store) == Opcodes.PUTFIELD) {
      code.op(Opcodes.POP);
    }
  }

  private void callOnField(FieldInsnNode field, String bootstrap, String restOfDescriptor) {
    Type owner = Type.getObjectType(field.owner);
    String descriptor =
        "("
            + (field.getOpcode() == Opcodes.PUTFIELD ? owner.getDescriptor() : "")
            + restOfDescriptor;
    code.add(
        new InvokeDynamicInsnNode(field.name, descriptor, Link.SITES.bootstrap(bootstrap), owner));
  }
}
