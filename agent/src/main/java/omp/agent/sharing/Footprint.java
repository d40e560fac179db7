package omp.agent.sharing;

import java.util.BitSet;
import omp.agent.flow.Graph;
import omp.agent.flow.Insns;
import omp.agent.model.Leaf;
import omp.agent.scan.Classes;
import omp.agent.scan.Construct;
import omp.agent.scan.Scanner;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** What a body can reach and roughly costs. Small helpers of its own class count as part of it. */
public final class Footprint {
  private static final int DEEPEST_HELPER = 4;
  private static final int MOST_WEIGHT = 10_000;

  /** Whether it can start the initialisation of no class but its own. */
  public boolean selfContained;

  /** Whether it calls nothing that could tell one thread from another, and cannot wait for one. */
  public boolean callsNothing;

  /** Whether it calls nothing and has no loop, so that the weight bounds an iteration. */
  public boolean straight;

  /** About the bytecodes of one iteration; dear operations count for more. */
  public int weight;

  /** The footprint of a body of which nothing is known. */
  Footprint() {}

  static Footprint of(Construct construct, Classes classes) {
    Footprint footprint = new Footprint();
    footprint.selfContained = true;
    footprint.callsNothing = true;
    footprint.straight = construct.flow.cycles.within(construct.body).isEmpty();
    // The outermost loop's body has the code between collapsed loops too.
    BitSet code =
        (BitSet) (construct.isLoop() ? construct.levels.get(0).body : construct.body).clone();
    for (Construct inner : construct.descendants()) {
      code.andNot(inner.clauses.scaffolding);
      if (inner.isSerialLoop() || inner.is(Leaf.SCAN)) {
        code.clear(inner.marker);
      }
    }
    for (int i = code.nextSetBit(0); i >= 0; i = code.nextSetBit(i + 1)) {
      footprint.add(construct.flow.insn(i), construct.flow.owner, classes, 0);
    }
    footprint.straight &= footprint.callsNothing;
    return footprint;
  }

  private void add(AbstractInsnNode insn, ClassNode owner, Classes classes, int depth) {
    weight += weightOf(insn);
    int opcode = insn.getOpcode();
    if (insn instanceof FieldInsnNode field && Insns.loadsField(field)) {
      // A body can spin on a volatile field, waiting for another iteration.
      callsNothing &= Classes.isPlatform(field.owner) || classes.isPlain(field);
    }
    if (insn instanceof FieldInsnNode field && Insns.isStatic(field)) {
      selfContained &= classes.ownerOf(field) == owner;
      if (classes.isThreadPrivate(field)) {
        reachesAnything();
      }
    } else if (insn instanceof MethodInsnNode call && !Insns.callsMath(call)) {
      addCall(call, owner, classes, depth);
    } else if (opcode == Opcodes.INVOKEDYNAMIC
        || opcode == Opcodes.NEW
        || opcode == Opcodes.MONITORENTER) {
      reachesAnything();
    } else if (opcode == Opcodes.NEWARRAY
        || opcode == Opcodes.ANEWARRAY
        || opcode == Opcodes.MULTIANEWARRAY) {
      straight = false;
    }
  }

  private void addCall(MethodInsnNode call, ClassNode owner, Classes classes, int depth) {
    if (call.owner.equals("omp/Clause")) {
      selfContained &= !call.name.startsWith("reduction");
      return;
    } else if (Scanner.isApi(call) || Scanner.closesResource(call)) {
      callsNothing = false;
      return;
    }
    MethodNode helper =
        call.owner.equals(owner.name) ? Classes.declared(owner, call.name, call.desc) : null;
    int bound = Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL;
    boolean known =
        helper != null
            && ((helper.access & bound) != 0 || (owner.access & Opcodes.ACC_FINAL) != 0)
            && (helper.access & (Opcodes.ACC_NATIVE | Opcodes.ACC_SYNCHRONIZED)) == 0;
    if (helper == null || !known || depth == DEEPEST_HELPER || weight > MOST_WEIGHT) {
      reachesAnything();
      return;
    }
    InsnList code = helper.instructions;
    for (AbstractInsnNode insn : code) {
      for (LabelNode target : Graph.targets(insn)) {
        straight &= code.indexOf(target) > code.indexOf(insn);
      }
      if (insn.getOpcode() >= 0 && (selfContained || callsNothing)) {
        add(insn, owner, classes, depth + 1);
      }
    }
  }

  private void reachesAnything() {
    selfContained = false;
    callsNothing = false;
  }

  private static int weightOf(AbstractInsnNode insn) {
    if (insn instanceof MethodInsnNode call && Insns.callsMath(call)) {
      return switch (call.name) {
        case "abs", "min", "max", "fma", "floor", "ceil", "rint", "bitCount" -> 3;
        case "sqrt" -> 30;
        default -> 250;
      };
    }
    return insn.getOpcode() >= Opcodes.IDIV && insn.getOpcode() <= Opcodes.DREM ? 25 : 1;
  }
}
