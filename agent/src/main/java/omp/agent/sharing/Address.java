package omp.agent.sharing;

import java.util.ArrayList;
import java.util.List;
import omp.agent.flow.Insns;
import omp.agent.flow.MethodFlow;
import omp.agent.flow.Variable;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.FieldInsnNode;

/** A place in the heap, as a path of fields and subscripts from something all threads share. */
final class Address {
  /** The root, then each field by name and each subscript as "[]". */
  String shape;

  final List<Polynomial> subscripts = new ArrayList<>();

  /** The variables along the path, any of which a clause may name. */
  final List<Variable> variables = new ArrayList<>();

  /** The name to show: the last field, or else the local at the root. */
  String name;

  private Address(String shape, String name) {
    this.shape = shape;
    this.name = name;
  }

  /**
   * The place that an instruction loads or stores, or the object that a local holds. Null if it may
   * differ between threads for a reason that the path does not show.
   */
  static @Nullable Address of(Plan plan, Subscripts indexes, int access) {
    MethodFlow flow = plan.flow;
    Variable variable = flow.variable(access);
    Address address;
    if (flow.opcode(access) == Opcodes.CHECKCAST) {
      return of(plan, indexes, flow.operand(access, 0));
    } else if (Insns.loadsElement(flow.insn(access)) || Insns.storesElement(flow.insn(access))) {
      address = of(plan, indexes, flow.operand(access, 0));
      if (address != null) {
        address.shape += "[]";
        address.subscripts.add(indexes.of(flow.operand(access, 1)));
      }
    } else if (flow.insn(access) instanceof FieldInsnNode field) {
      address =
          Insns.isStatic(field)
              ? new Address(field.owner, "")
              : of(plan, indexes, flow.operand(access, 0));
      if (address != null) {
        address.shape += "." + field.name;
        address.name = variable != null ? flow.nameOf(variable, access) : address.name;
      }
    } else if (variable != null && Insns.loadsLocal(flow.insn(access))) {
      address = ofLocal(plan, indexes, access, variable);
    } else {
      return null;
    }
    if (address != null && variable != null) {
      address.variables.add(variable);
    }
    return address;
  }

  private static @Nullable Address ofLocal(
      Plan plan, Subscripts indexes, int load, Variable local) {
    MethodFlow flow = plan.flow;
    int store = flow.definition(load);
    int source = flow.stored(store);
    boolean invariant =
        indexes.isUniform(local) && flow.writers(local, plan.construct.extent).isEmpty();
    // A for-each keeps its array in a hidden local, which the loop's header assigns.
    boolean hidden =
        store >= 0 && plan.construct.levels.get(0).init.get(store) && flow.variable(source) != null;
    if (invariant && !hidden) {
      return new Address(local.toString(), flow.nameOf(local, load));
    }
    return source >= 0 && source < load ? of(plan, indexes, source) : null;
  }

  /** Whether nothing in the path keeps iterations or threads apart. */
  boolean isCommon() {
    return !mentions(Subscripts.COUNTER) && !mentions(Subscripts.OPAQUE);
  }

  /** Whether some subscript has a symbol of this kind. */
  boolean mentions(String kind) {
    for (Polynomial subscript : subscripts) {
      if (subscript.mentions(kind)) {
        return true;
      }
    }
    return false;
  }
}
