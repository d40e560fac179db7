package omp.agent.sharing;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import omp.agent.flow.Expressions;
import omp.agent.flow.Insns;
import omp.agent.flow.MethodFlow;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Finds the dependences between iterations that hang on the values of a run: two names that may be
 * one array, as in {@code out[i] = in[i - 1]}, or a distance in a variable, as in {@code best[c] =
 * best[c - weight]}. The elements of a list count as those of an array.
 */
final class Overlaps {
  /** An access, as subscripts into a value that is known at the fork. */
  private static final class Element {
    final int access;
    final List<Polynomial> subscripts = new ArrayList<>();
    int root;

    Element(int access) {
      this.access = access;
      root = access;
    }
  }

  private final Accesses accesses;
  private final Plan plan;
  private final MethodFlow flow;
  private final Distances distances;

  private Overlaps(Accesses accesses) {
    this.accesses = accesses;
    plan = accesses.plan;
    flow = plan.flow;
    distances = accesses.distances();
  }

  static void find(Accesses accesses, BitSet unguarded) {
    if (accesses.level.step != null && !accesses.level.iterates()) {
      new Overlaps(accesses).pairUp(unguarded);
    }
  }

  private void pairUp(BitSet code) {
    List<Element> elements = new ArrayList<>();
    for (int i = code.nextSetBit(0); i >= 0; i = code.nextSetBit(i + 1)) {
      Element element = loads(i) || stores(i) ? elementAt(i) : null;
      if (element != null) {
        elements.add(element);
      }
    }
    for (Element written : elements) {
      if (stores(written.access) && !plan.scatters.get(written.access)) {
        for (Element other : elements) {
          if (Hazard.hasRoom(plan)
              && family(other.access) == family(written.access)
              && other.subscripts.size() == written.subscripts.size()) {
            compare(written, other);
          }
        }
      }
    }
  }

  private boolean loads(int index) {
    return Insns.loadsElement(flow.insn(index)) || callsList(index, "get");
  }

  private boolean stores(int index) {
    return Insns.storesElement(flow.insn(index)) || callsList(index, "set");
  }

  private boolean callsList(int index, String method) {
    return flow.insn(index) instanceof MethodInsnNode call
        && call.name.equals(method)
        && (call.owner.equals("java/util/List") || call.owner.equals("java/util/ArrayList"));
  }

  /** Equal for accesses to elements of one type. */
  private int family(int access) {
    return Insns.calls(flow.insn(access))
        ? -1
        : flow.opcode(access) - (stores(access) ? Opcodes.IASTORE : Opcodes.IALOAD);
  }

  private @Nullable Element elementAt(int access) {
    Element element = new Element(access);
    do {
      element.subscripts.add(0, accesses.indexes.of(flow.operand(element.root, 1)));
      element.root = throughLocals(flow.operand(element.root, 0));
      if (Hazard.isKnownAtFork(plan, element.root)) {
        return accesses.checked(element.root) != null ? element : null;
      }
    } while (loads(element.root));
    return null;
  }

  /** What the value is a cast of, or a copy of in a local of the body. */
  private int throughLocals(int value) {
    if (flow.opcode(value) == Opcodes.CHECKCAST) {
      return throughLocals(flow.operand(value, 0));
    }
    int source = flow.stored(flow.definition(value));
    return source >= 0 && source < value && plan.construct.body.get(source)
        ? throughLocals(source)
        : value;
  }

  private void compare(Element written, Element other) {
    Long distance = distances.between(written.subscripts, other.subscripts);
    long step = Objects.requireNonNull(accesses.level.step);
    if (distance != null) {
      add(written, other, new Hazard.Term[] {new Hazard.Term(distance)}, step, "");
    } else if (written.subscripts.size() == 1 && plan.construct.levels.size() == 1) {
      Polynomial subscript = written.subscripts.get(0);
      Polynomial gap = subscript.plus(other.subscripts.get(0), -1);
      Long stride = subscript.coefficientOf(Subscripts.COUNTER).asConstant();
      Hazard.Term[] terms = gap.asConstant() == null ? termsOf(gap) : null;
      if (terms != null
          && stride != null
          && stride != 0
          && !accesses.filters.boundsCounter(written.access)
          && !accesses.filters.boundsCounter(other.access)) {
        add(written, other, terms, stride * step, gap.terms().toString());
      }
    }
  }

  private Hazard.Term @Nullable [] termsOf(Polynomial gap) {
    List<Hazard.Term> terms = new ArrayList<>();
    for (Map.Entry<List<String>, Long> term : gap.terms().entrySet()) {
      int[] factors = new int[term.getKey().size()];
      for (int f = 0; f < factors.length; f++) {
        factors[f] = accesses.indexes.valueOf(term.getKey().get(f));
        if (!Hazard.isKnownAtFork(plan, factors[f])) {
          return null;
        }
      }
      terms.add(new Hazard.Term(term.getValue(), factors));
    }
    return terms.toArray(new Hazard.Term[0]);
  }

  private void add(Element written, Element other, Hazard.Term[] gap, long stride, String gapText) {
    if (accesses.conflict(written.access, other.access)
        && !accesses.filters.isSelective(written.access)
        && !accesses.filters.isSelective(other.access)) {
      String name = Objects.requireNonNull(accesses.checked(written.root)).name;
      String identity =
          Expressions.key(flow, written.root) + " " + Expressions.key(flow, other.root) + gapText;
      new Hazard(name, written.root, other.root, gap, stride, identity).addTo(plan);
    }
  }
}
