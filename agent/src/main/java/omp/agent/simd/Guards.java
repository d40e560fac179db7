package omp.agent.simd;

import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LabelNode;

/**
 * Computes a body's invariants ahead of the loop, and leaves for the scalar loop unless the kernel
 * would do just what the iterations do: nothing throws, and no iteration sees a store of another in
 * its block. The outcome depends on the data alone, never on timing.
 */
final class Guards {
  static final String LANES = "omp/internal/simd/Lanes";
  private static final String OBJECT = "Ljava/lang/Object;";

  private final SimdLoop loop;
  private final Plan plan;
  private final Code code;
  private final LabelNode scalar;
  private final Map<Expr, Integer> slots = new HashMap<>();
  private final List<Expr> fixedElements = new ArrayList<>();

  Guards(SimdLoop loop, Plan plan, Code code, LabelNode scalar) {
    this.loop = loop;
    this.plan = plan;
    this.code = code;
    this.scalar = scalar;
  }

  void emit() {
    Body body = plan.body;
    for (Expr invariant : body.invariants) {
      compute(invariant);
    }
    for (Expr argument : plan.arguments) {
      compute(argument);
    }
    for (Expr element : body.reads.keySet()) {
      checkBounds(element);
    }
    List<Expr> earlier = new ArrayList<>();
    for (Expr store : body.writes.keySet()) {
      if (!body.reads.containsKey(store)) {
        checkBounds(store);
      }
      int reach = plan.kernel.lanes() - 1;
      for (Map.Entry<Expr, Set<Expr>> read : body.reads.entrySet()) {
        // The kernel loads first, so it misses a store of an earlier iteration or statement.
        checkApart(store, read.getKey(), read.getValue().contains(store) ? 0 : 1, reach);
      }
      for (Expr other : earlier) {
        checkApart(store, other, -reach, reach);
      }
      earlier.add(store);
      checkFixedElements(store);
    }
  }

  /** Pushes an invariant that {@link #emit} has computed. */
  void push(Expr value) {
    Integer slot = slots.get(value);
    if (value.op == Op.NO_OFFSET) {
      code.op(ICONST_0);
    } else if (slot != null) {
      code.load(value.type, slot);
    } else {
      code.add(value.instruction().clone(Map.of()));
    }
  }

  private void compute(Expr value) {
    if (!value.invariant() || slots.containsKey(value)) {
      return;
    }
    AbstractInsnNode instruction = value.instruction();
    int opcode = instruction.getOpcode();
    if (value.operands.isEmpty() && opcode != GETSTATIC) {
      return;
    }
    for (Expr operand : value.operands) {
      compute(operand);
    }
    if (opcode == GETFIELD || opcode == ARRAYLENGTH) {
      checkNotNull(value.operand(0));
    } else if (opcode >= IALOAD && opcode <= SALOAD) {
      pushLength(value.operand(0));
      push(value.operand(1));
      require("holds", "(II)Z");
      if (opcode <= DALOAD) {
        fixedElements.add(value);
      }
    } else if (opcode == IDIV || opcode == IREM || opcode == LDIV || opcode == LREM) {
      push(value.operand(1));
      code.convert(value.type, 'J').op(LCONST_0).op(LCMP).jump(IFEQ, scalar);
    }
    for (Expr operand : value.operands) {
      push(operand);
    }
    slots.put(value, code.add(instruction.clone(Map.of())).keep(value.type));
  }

  private void checkBounds(Expr element) {
    compute(element.operand(1));
    pushLength(array(element));
    pushRange(element);
    require("holdsAll", "(IIII)Z");
  }

  private void checkApart(Expr store, Expr other, int nearest, int farthest) {
    if (other != store && other.type == store.type) {
      push(array(store));
      push(store.operand(1));
      push(array(other));
      push(other.operand(1));
      code.push(nearest).push(farthest);
      require("apart", "(" + OBJECT + "I" + OBJECT + "III)Z");
    }
  }

  private void checkFixedElements(Expr store) {
    for (Expr fixed : fixedElements) {
      if (fixed.type == store.type) {
        push(fixed.operand(0));
        push(fixed.operand(1));
        push(array(store));
        pushRange(store);
        require("spared", "(" + OBJECT + "I" + OBJECT + "III)Z");
      }
    }
  }

  private void checkNotNull(Expr reference) {
    push(reference);
    code.jump(IFNULL, scalar);
  }

  private void pushLength(Expr array) {
    checkNotNull(array);
    push(array);
    code.op(ARRAYLENGTH);
  }

  private void pushRange(Expr element) {
    push(element.operand(1));
    code.load('I', loop.counter()).load('I', loop.stop());
  }

  private void require(String check, String descriptor) {
    code.callStatic(LANES, check, descriptor).jump(IFEQ, scalar);
  }

  private static Expr array(Expr element) {
    return element.operand(0).operand(0);
  }
}
