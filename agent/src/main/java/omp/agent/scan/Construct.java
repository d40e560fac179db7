package omp.agent.scan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import omp.agent.flow.MethodFlow;
import omp.agent.flow.Operand;
import omp.agent.flow.Variable;
import omp.agent.model.Directive;
import omp.agent.model.Leaf;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * A marker call with the code that it governs. The scanner fills it in; nothing changes it later.
 */
public final class Construct {
  /** A place where control leaves the body. */
  public static final class Exit {
    /** The first instruction outside the body. */
    public final int at;

    /** Where the enclosing code goes on once the construct has ended. */
    public final int resume;

    Exit(int at, int resume) {
      this.at = at;
      this.resume = resume;
    }
  }

  public final MethodFlow flow;
  public final Directive directive;
  public final int marker;
  public Clauses clauses = new Clauses();

  /** Where the construct proper starts: at the marker, or at the header of the outermost loop. */
  public int anchor;

  /** The construct from its anchor on, the body included. */
  public final BitSet extent = new BitSet();

  /** The block, or one iteration of the innermost loop, with the constructs inside it. */
  public BitSet body = new BitSet();

  /** The body's first instruction. */
  public int entry;

  /** None if the body always throws. */
  public final List<Exit> exits = new ArrayList<>();

  /** An instruction whose frame has the declared types of the variables outside. */
  public int declared;

  /** For a block, the slot of its resource: locals declared inside have higher slots. */
  public int boundary;

  /** The loops that it governs, outermost first; none if the first iteration always throws. */
  public final List<Level> levels = new ArrayList<>();

  public @Nullable Construct parent;
  public final List<Construct> children = new ArrayList<>();

  Construct(MethodFlow flow, Directive directive, int marker) {
    this.flow = flow;
    this.directive = directive;
    this.marker = marker;
    this.anchor = marker;
    this.entry = marker;
    this.declared = marker;
  }

  public boolean is(Leaf leaf) {
    return directive.has(leaf);
  }

  public boolean isLoop() {
    return !levels.isEmpty();
  }

  /** Whether its body runs on a new team or league. */
  public boolean forks() {
    return is(Leaf.PARALLEL) || is(Leaf.TEAMS);
  }

  /** Whether its body runs as tasks. */
  public boolean makesTasks() {
    return is(Leaf.TASK) || is(Leaf.TASKLOOP);
  }

  /** Whether its body becomes a method of its own. */
  public boolean isOutlined() {
    return forks() || makesTasks();
  }

  /** Whether its loop stays on the thread that meets it, whole. */
  public boolean isSerialLoop() {
    boolean boundToThread =
        directive == Directive.LOOP
            && parent != null
            && parent.directive != Directive.PARALLEL
            && parent.directive != Directive.TEAMS;
    return directive == Directive.SIMD || boundToThread;
  }

  /** The constructs inside it at any depth, each before its own children. */
  public List<Construct> descendants() {
    List<Construct> all = new ArrayList<>();
    for (Construct child : children) {
      all.add(child);
      all.addAll(child.descendants());
    }
    return all;
  }

  /** Whether a construct inside it, at any depth, has the leaf. */
  public boolean contains(Leaf leaf) {
    for (Construct inner : descendants()) {
      if (inner.is(leaf)) {
        return true;
      }
    }
    return false;
  }

  /** The innermost construct, this one or one inside it, whose body has the instruction. */
  public Construct innermostAt(int index) {
    for (Construct child : children) {
      if (child.body.get(index)) {
        return child.innermostAt(index);
      }
    }
    return this;
  }

  public Construct outermost() {
    return parent == null ? this : parent.outermost();
  }

  /** Whether the variable is the counter of one of its loops. */
  public boolean counts(Variable variable) {
    for (Level level : levels) {
      if (level.counter.equals(variable)) {
        return true;
      }
    }
    return false;
  }

  /** The declared type of a variable from outside; Object where the class file does not tell. */
  public Type typeOf(Variable variable) {
    if (!variable.isLocal()) {
      return variable.type;
    }
    int at = declared;
    if (!flow.isAssigned(variable, at) && !exits.isEmpty()) {
      at = flow.skipJumps(exits.get(0).resume);
    }
    Operand value = flow.before(at).getLocal(variable.slot);
    return flow.isAssigned(variable, at) ? value.asType() : variable.type;
  }

  /** The user's name for a variable that it uses. */
  public String nameOf(Variable variable) {
    int at = anchor;
    for (int i = body.nextSetBit(0);
        i >= 0 && flow.declaration(variable, at) == null;
        i = body.nextSetBit(i + 1)) {
      at = i + 1;
    }
    return flow.nameOf(variable, at);
  }

  /** The directive in quotes, for messages. */
  public String quoted() {
    return "'" + directive.spelling() + "'";
  }
}
