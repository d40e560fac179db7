package omp.agent.rewrite;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import omp.agent.flow.MethodFlow;
import omp.agent.flow.Variable;
import omp.agent.scan.Argument;
import omp.agent.scan.Classes;
import omp.agent.scan.ClauseCall;
import omp.agent.scan.Construct;
import omp.agent.scan.Level;
import omp.agent.sharing.Plan;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * One attempt to write a method anew. It changes nothing in the class, so it can be thrown away.
 */
final class Rewriting {
  final MethodFlow flow;
  final Classes classes;

  /** The bodies that became methods. */
  final List<MethodNode> outlined = new ArrayList<>();

  final Map<Plan, String> simdOutcomes = new HashMap<>();

  /**
   * Whether a marker is left as it is. It may open a region, where the thread has another member.
   */
  boolean hasUnwoven;

  /** Whether to leave out the second copies of bodies, which short loops and tasks run in place. */
  boolean compact;

  private final Map<Integer, Plan> plans = new HashMap<>();
  private final Map<Integer, Step> steps = new HashMap<>();
  private @Nullable Local member;
  private int names;

  Rewriting(MethodFlow flow, Classes classes) {
    this.flow = flow;
    this.classes = classes;
  }

  /** The name of the source file, or of the class if that was not kept. */
  static String fileOf(ClassNode owner) {
    return owner.sourceFile != null ? owner.sourceFile : owner.name.replace('/', '.');
  }

  /** Includes a construct and all inside it. */
  void add(Plan plan) {
    Construct construct = plan.construct;
    plans.put(construct.marker, plan);
    BitSet scaffolding = construct.clauses.scaffolding;
    for (int i = scaffolding.nextSetBit(0); i >= 0; i = scaffolding.nextSetBit(i + 1)) {
      steps.put(i, Step.DROP);
    }
    for (ClauseCall clause : construct.clauses.calls) {
      steps.put(clause.call, new KeepArguments(clause.arguments));
    }
    for (Level level : construct.levels) {
      if (level.iterates()) {
        steps.put(level.nextCall - 1, Step.DROP);
        steps.put(level.nextCall, new LevelRange(level).nextElement());
      }
    }
    for (Plan child : plan.children) {
      add(child);
    }
  }

  /** Makes a marker that stays throw instead. */
  void forbid(int marker, String message) {
    steps.put(
        marker,
        new Step() {
          @Override
          public void emit(Scope scope, int index) {
            scope.code.add(new LdcInsnNode(message));
            scope.code.call(Link.UNWOVEN, "refused");
            scope.code.add(flow.insn(index).clone(Map.of()));
          }
        });
  }

  @Nullable Plan planAt(int marker) {
    return plans.get(marker);
  }

  @Nullable Step stepAt(int index) {
    return steps.get(index);
  }

  /** The same in every run for the same class, or a redefinition would add methods and fail. */
  String nextName() {
    String prefix = "omp$" + flow.method.name.replace("<", "").replace(">", "") + "$";
    while (isTaken(prefix + names)) {
      names++;
    }
    return prefix + names++;
  }

  private boolean isTaken(String name) {
    for (MethodNode method : flow.owner.methods) {
      if (method.name.equals(name)) {
        return true;
      }
    }
    return false;
  }

  /** The member for a construct in the method's own code. It is looked up once in each call. */
  Local member(Code code) {
    if (member == null) {
      return code.keepCall(Link.SITES, "member");
    }
    code.call(Link.SITES, "knownMember", member);
    member.store(code);
    return member;
  }

  /** Writes the method's new code, into a method that has nothing else. */
  MethodNode write(Map<Variable, BitSet> escapes) {
    MethodNode original = flow.method;
    Code code =
        new Code(
            flow, new MethodNode(original.access, original.name, original.desc, null, null), 0);
    Scope scope = new Scope(this, code, null);
    code.at(0, scope);
    if (!hasUnwoven) {
      member = code.permanent(Link.SITES.result("member"));
      code.op(Opcodes.ACONST_NULL);
      member.store(code);
    }
    scope.bindEscapes(escapes);
    new Copier(scope, flow.graph.all()).copy(0);
    return Finisher.finish(code);
  }

  /** Stands for a clause's call: moves what is left of its arguments into temporaries. */
  private static final class KeepArguments implements Step {
    private final List<Argument> arguments;

    KeepArguments(List<Argument> arguments) {
      this.arguments = arguments;
    }

    @Override
    public void emit(Scope scope, int index) {
      for (int i = arguments.size() - 1; i >= 0; i--) {
        scope.bind(arguments.get(i), scope.code.keep(arguments.get(i).type));
      }
    }
  }
}
