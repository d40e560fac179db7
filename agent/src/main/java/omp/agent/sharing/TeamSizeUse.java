package omp.agent.sharing;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import omp.agent.flow.Insns;
import omp.agent.flow.Variable;
import omp.agent.model.ClauseKind;
import omp.agent.model.Directive;
import omp.agent.scan.Classes;
import omp.agent.scan.Construct;
import omp.agent.scan.Scanner;
import omp.agent.sharing.Sharing.Kind;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Finds the {@code parallel} blocks that cannot tell how many threads run them: steps of shared
 * loops, between which every thread only works out the same locals.
 */
final class TeamSizeUse {
  private TeamSizeUse() {}

  static boolean isNone(Plan region, Classes classes) {
    BitSet byAll = (BitSet) region.construct.body.clone();
    byAll.andNot(region.mentions);
    for (Plan child : region.children) {
      if (!isSharedWork(region, child, classes)) {
        return false;
      }
      byAll.andNot(child.construct.body);
      byAll.clear(child.construct.marker);
    }
    for (Sharing sharing : region.variables.values()) {
      if (sharing.kind != Kind.SHARED && (sharing.isResult() || Insns.isReference(sharing.type))) {
        return false;
      }
    }
    for (int i = byAll.nextSetBit(0); i >= 0; i = byAll.nextSetBit(i + 1)) {
      if (hasEffect(region, i, classes)) {
        return false;
      }
    }
    return !region.construct.clauses.has(ClauseKind.COPYIN);
  }

  private static boolean isSharedWork(Plan region, Plan work, Classes classes) {
    Construct construct = work.construct;
    Directive directive = construct.directive;
    if (directive == Directive.BARRIER) {
      return true;
    } else if ((directive != Directive.FOR
            && directive != Directive.FOR_SIMD
            && directive != Directive.SINGLE)
        || construct.clauses.has(ClauseKind.COPYPRIVATE)
        || !(construct.isLoop() ? work.footprint : Footprint.of(construct, classes)).callsNothing) {
      return false;
    }
    for (Sharing sharing : work.variables.values()) {
      boolean showsSplit =
          sharing.carriesState()
              || (sharing.reduction != null && sharing.reduction.declared != null)
              || (sharing.rounds() && construct.clauses.has(ClauseKind.SCHEDULE))
              || (sharing.kind != Kind.SHARED && Insns.isReference(sharing.type));
      if (showsSplit) {
        return false;
      }
    }
    List<Variable> variables = new ArrayList<>(work.flow.locals(construct.body));
    variables.addAll(region.variables.keySet());
    for (Variable variable : variables) {
      // What a thread keeps in a variable of its own shows which part of the work was its share.
      if (work.isOuter(variable)
          && !work.meetsShared(variable)
          && !construct.counts(variable)
          && !work.writers(variable).isEmpty()
          && (work.readsOuterValue(variable) || work.isUsedAfter(variable))) {
        return false;
      }
    }
    return true;
  }

  /** Whether it matters how many threads carry out the instruction. */
  private static boolean hasEffect(Plan region, int index, Classes classes) {
    AbstractInsnNode insn = region.flow.insn(index);
    if (insn instanceof MethodInsnNode call) {
      return !Insns.callsMath(call)
          && !Scanner.closesResource(call)
          && !call.owner.equals("omp/Clause");
    } else if (insn instanceof FieldInsnNode field && Insns.loadsField(field)) {
      return !classes.isPlain(field) || classes.isThreadPrivate(field);
    }
    Variable variable = region.flow.variable(index);
    Sharing sharing = variable == null ? null : region.variables.get(variable);
    int opcode = insn.getOpcode();
    return Insns.storesHeap(insn)
        || (sharing != null && sharing.kind == Kind.SHARED && Insns.writesVariable(insn))
        || (opcode >= Opcodes.INVOKEDYNAMIC && opcode <= Opcodes.ANEWARRAY)
        || opcode == Opcodes.MULTIANEWARRAY
        || opcode == Opcodes.MONITORENTER;
  }
}
