package omp.agent.sharing;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import omp.agent.flow.Insns;
import omp.agent.flow.MethodFlow;
import omp.agent.flow.Variable;
import omp.agent.model.ClauseKind;
import omp.agent.model.Leaf;
import omp.agent.scan.Construct;
import omp.agent.sharing.Sharing.Kind;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** All that the rewriter needs to know about a construct beyond its shape. */
public final class Plan {
  public final Construct construct;
  public final @Nullable Plan parent;
  public final List<Plan> children = new ArrayList<>();

  /** The variables from outside, in a fixed order. */
  public final Map<Variable, Sharing> variables = new LinkedHashMap<>();

  /** The variables private to this construct that its tasks share, with where they may. */
  public final Map<Variable, BitSet> escapes = new LinkedHashMap<>();

  /** The stores of updates to elements or fields that other iterations may update as well. */
  public final BitSet scatters = new BitSet();

  /** The arrays, with their types, whose scatters each thread may add up in a copy. */
  public final Map<Variable, Type> tallies = new LinkedHashMap<>();

  /** What the fork of a loop tests for, by a text that is equal for the same test. */
  public final Map<String, Hazard> hazards = new LinkedHashMap<>();

  /** The instructions of the body that run under a lock or an excluding construct inside it. */
  public BitSet guarded = new BitSet();

  public Footprint footprint = new Footprint();

  /** Whether the body needs a monitor or lock that its method holds. */
  public boolean needsHeldLock;

  /** Whether one thread must run all iterations, in order. */
  public boolean oneThread;

  /** Whether it is a block whose results are the same in a smaller team. */
  public boolean anyTeamSize;

  public @Nullable Scan scan;

  final MethodFlow flow;

  /** The reads of variables that only name them in a clause, in the whole method. */
  final BitSet mentions;

  Plan(Construct construct, @Nullable Plan parent, BitSet mentions) {
    this.construct = construct;
    this.parent = parent;
    this.mentions = mentions;
    flow = construct.flow;
  }

  /** Whether a variable that the body uses was declared outside the construct. */
  public boolean isOuter(Variable variable) {
    if (!variable.isLocal()) {
      return true;
    } else if (!construct.isLoop()) {
      return variable.slot < construct.boundary;
    }
    // A local with no value yet matters to a loop only if a region around it shares it.
    return flow.isAssigned(variable, construct.anchor) || enclosingSharing(variable) != null;
  }

  /** The array whose element the instruction stores, if it is one of the tallies. */
  public @Nullable Variable talliedAt(int store) {
    Variable array =
        Insns.storesElement(flow.insn(store)) ? flow.variable(flow.operand(store, 0)) : null;
    return tallies.containsKey(array) ? array : null;
  }

  /** The innermost treatment of the variable by an enclosing construct. */
  @Nullable Sharing enclosingSharing(Variable variable) {
    for (Plan outer = parent; outer != null; outer = outer.parent) {
      Sharing sharing = outer.variables.get(variable);
      if (sharing != null) {
        return sharing;
      }
    }
    return null;
  }

  /** Whether the threads or tasks that meet the construct all see one and the same variable. */
  public boolean meetsShared(Variable variable) {
    for (Plan outer = parent; outer != null; outer = outer.parent) {
      Sharing sharing = outer.variables.get(variable);
      if (outer.construct.counts(variable) || (sharing != null && sharing.kind != Kind.SHARED)) {
        return false;
      } else if (outer.construct.isOutlined()) {
        return outer.isOuter(variable);
      }
    }
    return !variable.isLocal();
  }

  /** Whether a clause of this construct, or of one around it, says that the variable is shared. */
  boolean isDeclaredShared(Variable variable) {
    return construct.clauses.names(ClauseKind.SHARED, variable)
        || (parent != null && parent.isDeclaredShared(variable));
  }

  /** Whether the body can read the value that the variable had at its start. */
  boolean readsOuterValue(Variable variable) {
    return flow.readsBeforeWrite(variable, construct.entry, construct.body, mentions);
  }

  /** Whether code after the construct can read what it left in the variable. */
  public boolean isUsedAfter(Variable variable) {
    return !variable.isLocal() || isUsedAfter(construct, variable, flow.graph.all());
  }

  boolean isUsedAfter(Construct inner, Variable variable, BitSet within) {
    for (Construct.Exit exit : inner.exits) {
      if (flow.readsBeforeWrite(variable, exit.resume, within, mentions)) {
        return true;
      }
    }
    return false;
  }

  /** The stores to the variable, but for those to the private copy of a construct inside. */
  BitSet writers(Variable variable) {
    BitSet writers = flow.writers(variable, construct.body);
    for (Construct inner : construct.descendants()) {
      boolean isPrivate =
          inner.clauses.names(ClauseKind.PRIVATE, variable)
              || inner.clauses.names(ClauseKind.FIRSTPRIVATE, variable);
      if (isPrivate && !inner.clauses.names(ClauseKind.LASTPRIVATE, variable)) {
        writers.andNot(inner.body);
      }
    }
    return writers;
  }

  /** The instructions that tasks inside the construct run. */
  BitSet taskBodies() {
    BitSet bodies = new BitSet();
    for (Construct inner : construct.descendants()) {
      if (inner.makesTasks()) {
        bodies.or(inner.body);
      }
    }
    return bodies;
  }

  Sharing add(Variable variable, Kind kind, String reason) {
    return add(
        new Sharing(
            variable, construct.typeOf(variable), construct.nameOf(variable), kind, reason));
  }

  Sharing add(Sharing sharing) {
    Variable variable = sharing.variable;
    sharing.written = !writers(variable).isEmpty();
    for (Construct inner : construct.descendants()) {
      sharing.written |= NamedVariables.assigns(inner, variable, sharing.type);
    }
    sharing.startsWithOuter =
        flow.isAssigned(variable, construct.anchor) && (sharing.named || readsOuterValue(variable));
    sharing.oneWriter = !construct.isLoop() && hasOneWriter(variable);
    variables.put(variable, sharing);
    return sharing;
  }

  private boolean hasOneWriter(Variable variable) {
    BitSet writers = writers(variable);
    Construct block = construct.innermostAt(Math.max(0, writers.nextSetBit(0)));
    boolean oneThread =
        block.is(Leaf.SECTION)
            || block.is(Leaf.SINGLE)
            || block.is(Leaf.MASTER)
            || (block.is(Leaf.MASKED) && !block.clauses.has(ClauseKind.FILTER));
    for (int i = writers.nextSetBit(0); i >= 0; i = writers.nextSetBit(i + 1)) {
      oneThread &= construct.innermostAt(i) == block;
    }
    for (Construct around = block; around != construct && around != null; around = around.parent) {
      oneThread &= !around.isOutlined() && !around.clauses.has(ClauseKind.NOWAIT);
    }
    return oneThread;
  }

  /**
   * The variables for which the construct hands back a value; their positions number the results.
   */
  public List<Sharing> results() {
    List<Sharing> results = new ArrayList<>();
    for (Sharing sharing : variables.values()) {
      if (sharing.isResult()) {
        results.add(sharing);
      }
    }
    return results;
  }

  /** Whether each thread of a work-sharing loop has its own variable, which needs the result. */
  public boolean broadcasts(Sharing result) {
    Variable variable = result.variable;
    Sharing around = enclosingSharing(variable);
    if (meetsShared(variable) || (around != null && around.kind == Kind.REDUCTION)) {
      return false;
    } else if (!result.reducesInPlace() || around != null) {
      return true;
    }
    // An array that a thread did not make itself is taken to be the one that all threads have.
    int source =
        flow.opcode(flow.stored(flow.before(construct.anchor).getLocal(variable.slot).producer));
    return source == Opcodes.NEWARRAY || source == Opcodes.MULTIANEWARRAY;
  }

  /** This plan or the innermost one around it whose body is a method of its own. */
  public @Nullable Plan outlined() {
    return construct.isOutlined() ? this : parent == null ? null : parent.outlined();
  }
}
