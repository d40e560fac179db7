package omp.agent.rewrite;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.TypeInsnNode;

/** Gives every thread of the team the values that one of them has in its own variables. */
final class Broadcast {
  private final Code code;
  private final List<Storage> variables = new ArrayList<>();
  private final List<Type> types = new ArrayList<>();
  private final List<Boolean> copied = new ArrayList<>();
  private final Local values;

  Broadcast(Code code) {
    this.code = code;
    values = code.temporary(Bits.REFS);
  }

  /** Adds a variable; if {@code copies}, each thread gets its own copy of the array in it. */
  void add(Storage variable, Type type, boolean copies) {
    if (variables.isEmpty()) {
      code.op(Opcodes.ACONST_NULL);
      values.store(code);
    }
    variables.add(variable);
    types.add(type);
    copied.add(copies);
  }

  boolean isEmpty() {
    return variables.isEmpty();
  }

  /** On the thread that has the values. */
  void send() {
    if (isEmpty()) {
      return;
    }
    code.push(variables.size());
    code.add(new TypeInsnNode(Opcodes.ANEWARRAY, "java/lang/Object"));
    for (int i = 0; i < variables.size(); i++) {
      code.op(Opcodes.DUP);
      code.push(i);
      variables.get(i).load(code);
      Bits.box(code, types.get(i));
      copyIfAsked(i);
      code.op(Opcodes.AASTORE);
    }
    values.store(code);
  }

  /** On all threads; a barrier too. */
  void receive(Local member, Local site) {
    if (isEmpty()) {
      return;
    }
    code.call(Link.REGIONS, "broadcast", member, site, values);
    values.store(code);
    for (int i = 0; i < variables.size(); i++) {
      values.load(code);
      code.push(i);
      code.op(Opcodes.AALOAD);
      copyIfAsked(i);
      Bits.unbox(code, types.get(i));
      variables.get(i).store(code);
    }
  }

  private void copyIfAsked(int index) {
    if (copied.get(index)) {
      code.call(Link.COPIES, "copy");
    }
  }
}
