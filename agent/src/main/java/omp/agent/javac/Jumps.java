package omp.agent.javac;

import com.sun.source.tree.BreakTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ContinueTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.Tree.Kind;
import com.sun.source.util.TreeScanner;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCBlock;
import com.sun.tools.javac.tree.JCTree.JCEnhancedForLoop;
import com.sun.tools.javac.tree.JCTree.JCForLoop;
import com.sun.tools.javac.tree.JCTree.JCLabeledStatement;
import com.sun.tools.javac.tree.JCTree.JCStatement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Name;
import omp.agent.model.ClauseKind;
import omp.agent.model.Directive.Shape;
import omp.agent.pragma.Argument;
import omp.agent.pragma.Pragma.Construct;
import omp.agent.pragma.PragmaException;
import org.jspecify.annotations.Nullable;

/** Finds each break, continue, return and yield that would leave a construct. */
final class Jumps extends TreeScanner<@Nullable Void, @Nullable Void> {
  private static final Set<Kind> LOOPS =
      EnumSet.of(Kind.FOR_LOOP, Kind.ENHANCED_FOR_LOOP, Kind.WHILE_LOOP, Kind.DO_WHILE_LOOP);

  private final Construct pragma;

  /** The loops whose iterations the construct deals out, outermost first. */
  private final List<JCStatement> dealt = new ArrayList<>();

  private final Deque<Tree> enclosing = new ArrayDeque<>();
  private final List<PragmaException> found = new ArrayList<>();

  private Jumps(Construct pragma) {
    this.pragma = pragma;
  }

  static List<PragmaException> outOf(Construct pragma, JCStatement statement) {
    Jumps jumps = new Jumps(pragma);
    if (pragma.innermost().shape() == Shape.LOOP) {
      jumps.addNest(statement, collapsed(pragma));
    }
    jumps.scan(statement, null);
    return jumps.found;
  }

  @Override
  public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
    if (tree == null || tree instanceof LambdaExpressionTree || tree instanceof ClassTree) {
      return null;
    }
    if (tree instanceof BreakTree jump) {
      Tree target = target(jump.getLabel(), true);
      check(tree, "break", target != null && !dealt.contains(target));
    } else if (tree instanceof ContinueTree jump) {
      // Continuing an outer loop of a collapsed nest breaks the inner one.
      Tree target = target(jump.getLabel(), false);
      int level = dealt.indexOf(target);
      check(tree, "continue", target != null && (level < 0 || level == dealt.size() - 1));
    } else if (tree.getKind() == Kind.RETURN) {
      check(tree, "return", false);
    } else if (tree.getKind() == Kind.YIELD) {
      check(tree, "yield", enclosing.stream().anyMatch(t -> t.getKind() == Kind.SWITCH_EXPRESSION));
    }
    enclosing.push(tree);
    super.scan(tree, null);
    enclosing.pop();
    return null;
  }

  /** The statement that a jump ends or continues, or null if that is outside the construct. */
  private @Nullable Tree target(@Nullable Name label, boolean isBreak) {
    for (Tree tree : enclosing) {
      if (label == null) {
        if (LOOPS.contains(tree.getKind()) || (isBreak && tree.getKind() == Kind.SWITCH)) {
          return tree;
        }
      } else if (tree instanceof JCLabeledStatement named && named.label.contentEquals(label)) {
        return Constructs.unlabelled(named);
      }
    }
    return null;
  }

  private void check(Tree jump, String keyword, boolean staysInside) {
    if (!staysInside) {
      found.add(
          new PragmaException(
              ((JCTree) jump).pos,
              "'" + keyword + "' cannot jump out of the '" + pragma.spelling() + "' construct",
              dealt.isEmpty()
                  ? "record the outcome in a variable, and " + keyword + " after the construct"
                  : "record the outcome in a variable and let the loop finish, or stop it early"
                      + " with a cancel pragma"));
    }
  }

  private void addNest(JCStatement statement, int depth) {
    JCStatement inner = Constructs.unlabelled(statement);
    if (depth > 0 && inner instanceof JCBlock block) {
      block.stats.stream()
          .filter(s -> s instanceof JCBlock || Constructs.isFor(Constructs.unlabelled(s)))
          .findFirst()
          .ifPresent(first -> addNest(first, depth));
    } else if (depth > 0 && Constructs.isFor(inner)) {
      dealt.add(inner);
      addNest(
          inner instanceof JCForLoop loop ? loop.body : ((JCEnhancedForLoop) inner).body,
          depth - 1);
    }
  }

  /** The argument of {@code collapse} if it is a numeral. The rewriter judges other constants. */
  private static int collapsed(Construct pragma) {
    for (Argument argument : pragma.markers().get(pragma.markers().size() - 1).arguments()) {
      if (argument instanceof Argument.Call call
          && call.method().equals(ClauseKind.COLLAPSE.method())
          && call.arguments().get(0) instanceof Argument.Expression depth
          && depth.text().value().matches("[1-9][0-9]?")) {
        return Integer.parseInt(depth.text().value());
      }
    }
    return 1;
  }
}
