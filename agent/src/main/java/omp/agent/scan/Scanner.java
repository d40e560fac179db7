package omp.agent.scan;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import omp.agent.flow.Insns;
import omp.agent.flow.MethodFlow;
import omp.agent.flow.Variable;
import omp.agent.model.Directive;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** The constructs of one method, as a forest. */
public final class Scanner {
  /** The constructs that no other encloses, in order. */
  public final List<Construct> outermost = new ArrayList<>();

  /** The constructs whose code could not be made out; they have no body. */
  public final Map<Construct, Refused> unreadable = new LinkedHashMap<>();

  public Scanner(MethodFlow flow, Classes classes) {
    List<Construct> all = new ArrayList<>();
    for (int i = 0; i < flow.graph.size(); i++) {
      Directive directive = directiveAt(flow.insn(i));
      if (directive != null && flow.isReachable(i)) {
        all.add(read(flow, classes, directive, i));
      }
    }
    for (Construct inner : all) {
      for (Construct outer : all) {
        Construct known = inner.parent;
        if (outer.body.get(inner.marker) && (known == null || known.body.get(outer.marker))) {
          inner.parent = outer;
        }
      }
      (inner.parent == null ? outermost : inner.parent.children).add(inner);
    }
  }

  private Construct read(MethodFlow flow, Classes classes, Directive directive, int marker) {
    Construct construct = new Construct(flow, directive, marker);
    try {
      construct.clauses = ClauseReader.read(flow, directive, marker);
      switch (directive.shape()) {
        case BLOCK -> BlockScanner.scan(construct);
        case LOOP -> LoopScanner.scan(construct, classes);
        case STANDALONE -> {}
      }
      if (construct.extent.isEmpty()) {
        construct.extent.set(marker);
        construct.exits.add(new Construct.Exit(marker + 1, marker + 1));
      }
      return construct;
    } catch (Refused refused) {
      Construct bare = new Construct(flow, directive, marker);
      unreadable.put(bare, refused);
      return bare;
    }
  }

  /** The directive that an instruction marks, or null. */
  public static @Nullable Directive directiveAt(AbstractInsnNode insn) {
    return insn instanceof MethodInsnNode call && isApi(call)
        ? Directive.ofMarker(call.name)
        : null;
  }

  /** Whether it calls a marker or a routine of {@code Omp}, which inherits them all. */
  public static boolean isApi(MethodInsnNode call) {
    return call.getOpcode() == Opcodes.INVOKESTATIC && call.owner.startsWith("omp/Omp");
  }

  /** Whether the instruction could be part of what a compiler emits to close a block's resource. */
  public static boolean isResourceHandling(MethodFlow flow, int index, int lowestSlot) {
    AbstractInsnNode insn = flow.insn(index);
    Variable variable = flow.variable(index);
    if (flow.probes.get(index)) {
      return true;
    } else if (variable != null) {
      return variable.slot > lowestSlot && Insns.isReference(variable.type);
    } else if (insn instanceof MethodInsnNode call) {
      return closesResource(call);
    }
    return switch (insn.getOpcode()) {
      case Opcodes.ACONST_NULL,
          Opcodes.GOTO,
          Opcodes.ATHROW,
          Opcodes.IFNULL,
          Opcodes.IFNONNULL,
          Opcodes.IF_ACMPEQ,
          Opcodes.IF_ACMPNE ->
          true;
      default -> false;
    };
  }

  /** Whether it is one of the calls that the end of a block marker compiles to. */
  public static boolean closesResource(MethodInsnNode call) {
    return call.owner.equals("omp/Region")
        || (call.owner.equals("java/lang/Throwable") && call.name.equals("addSuppressed"));
  }
}
