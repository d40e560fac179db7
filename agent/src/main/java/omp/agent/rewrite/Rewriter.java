package omp.agent.rewrite;

import java.util.ArrayList;
import java.util.List;
import omp.agent.flow.BoxedIncrements;
import omp.agent.flow.MatchHandlers;
import omp.agent.flow.MethodFlow;
import omp.agent.model.ClassFiles;
import omp.agent.model.Refusal;
import omp.agent.scan.Classes;
import omp.agent.scan.Scanner;
import omp.internal.link.Lowered;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Rewrites the constructs of one class. */
public final class Rewriter {
  private Rewriter() {}

  /** Pure and deterministic; a class that is already woven comes back unchanged. */
  public static Rewritten rewrite(byte[] classFile, ClassFiles files, boolean strict) {
    ClassNode owner = Classes.parse(classFile);
    Outcomes outcomes = new Outcomes();
    Classes classes = new Classes(owner, files);
    if (isWoven(owner) || !isReadable(owner, outcomes)) {
      return outcomes.result(null);
    }
    List<MethodNode> originals = new ArrayList<>(owner.methods);
    for (FieldNode field : owner.fields) {
      if (Classes.isThreadPrivate(field) && (field.access & Opcodes.ACC_STATIC) != 0) {
        owner.methods.add(
            ThreadPrivateField.initialiser(
                new Rewriting(new MethodFlow(owner, classInitialiser(owner)), classes), field));
      }
    }
    boolean changed = owner.methods.size() > originals.size();
    for (MethodNode method : originals) {
      if (needsRewriting(method, classes)) {
        BoxedIncrements.simplify(method);
        MatchHandlers.separate(method);
        new MethodRewriter(new MethodFlow(owner, method), classes, strict, outcomes).rewrite();
        changed = true;
      }
    }
    if (!changed) {
      return outcomes.result(null);
    }
    outcomes.install();
    try {
      // With no flags, the writer computes nothing, and so never asks for a common superclass.
      ClassWriter writer = new ClassWriter(0);
      owner.accept(writer);
      return outcomes.result(writer.toByteArray());
    } catch (MethodTooLargeException e) {
      return refuse(
          owner,
          new Outcomes(),
          "the method '" + e.getMethodName() + "' would pass the JVM's limit of 64 KB",
          "move some of its constructs into methods of their own");
    }
  }

  private static Rewritten refuse(ClassNode owner, Outcomes outcomes, String cause, String fix) {
    outcomes.refused(new Refusal(Rewriting.fileOf(owner), 0, 0, cause, fix));
    return outcomes.result(null);
  }

  private static boolean isWoven(ClassNode owner) {
    for (MethodNode method : owner.methods) {
      for (AbstractInsnNode insn : method.instructions) {
        String callee =
            insn instanceof InvokeDynamicInsnNode indy
                ? indy.bsm.getOwner()
                : insn instanceof MethodInsnNode call ? call.owner : "";
        if (callee.startsWith(Link.PACKAGE) || method.name.startsWith("omp$initial$")) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean isReadable(ClassNode owner, Outcomes outcomes) {
    for (AnnotationNode annotation :
        owner.invisibleAnnotations == null
            ? List.<AnnotationNode>of()
            : owner.invisibleAnnotations) {
      if (annotation.desc.equals("L" + Link.PACKAGE + "Lowered;")
          && annotation.values.get(1) instanceof Integer format
          && format > Lowered.FORMAT) {
        refuse(
            owner,
            outcomes,
            "the class was compiled for format "
                + format
                + " by a newer omp-agent, and this one reads formats up to "
                + Lowered.FORMAT,
            "upgrade omp-agent, or compile the class again with this one");
        return false;
      }
    }
    if ((owner.version & 0xFFFF) < Opcodes.V1_8) {
      refuse(
          owner,
          outcomes,
          "the class was compiled for a Java older than 8",
          "compile it with --release 8 or later");
      return false;
    }
    return true;
  }

  private static MethodNode classInitialiser(ClassNode owner) {
    MethodNode method = Classes.declared(owner, "<clinit>", "()V");
    if (method == null) {
      method = new MethodNode(Opcodes.ACC_STATIC, "<clinit>", "()V", null, null);
      method.instructions.add(new InsnNode(Opcodes.RETURN));
    }
    return method;
  }

  private static boolean needsRewriting(MethodNode method, Classes classes) {
    for (AbstractInsnNode insn : method.instructions) {
      if (Scanner.directiveAt(insn) != null
          || (insn instanceof FieldInsnNode field && classes.isThreadPrivate(field))) {
        return true;
      }
    }
    return false;
  }
}
