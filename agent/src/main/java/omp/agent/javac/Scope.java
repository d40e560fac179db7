package omp.agent.javac;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.CatchTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.util.TreePath;
import com.sun.tools.javac.tree.JCTree.JCStatement;
import com.sun.tools.javac.tree.JCTree.JCVariableDecl;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The variables that are declared round a pragma, as far as its own file shows.
 *
 * @param path leads to the block, statement or class that holds the pragma
 * @param governed the statement under the pragma, as written
 */
record Scope(TreePath path, int offset, JCStatement governed) {
  /**
   * A variable in scope.
   *
   * @param owner the tree that declares it; a switch, if an earlier case of it does
   * @param captured whether a lambda or class lies between the declaration and the pragma
   */
  record Found(JCVariableDecl declaration, Tree owner, boolean captured) {
    boolean isField() {
      return owner instanceof ClassTree;
    }

    /** Whether javac could refuse to read it here, for want of a value. */
    boolean mayBeUnassigned() {
      return owner instanceof SwitchTree
          || (declaration.init == null
              && (owner instanceof BlockTree
                  || owner instanceof CaseTree
                  || owner instanceof ForLoopTree));
    }
  }

  @Nullable Found find(String name) {
    return all().stream()
        .filter(found -> found.declaration().name.contentEquals(name))
        .findFirst()
        .orElse(null);
  }

  /** Innermost first. */
  List<Found> all() {
    List<Found> all = new ArrayList<>();
    boolean captured = false;
    for (Tree owner : path) {
      for (Tree child : declarationsOf(owner)) {
        if (child instanceof JCVariableDecl variable
            && (variable.pos < offset || owner instanceof ClassTree)) {
          all.add(new Found(variable, owner, captured));
        }
      }
      captured |= owner instanceof LambdaExpressionTree || owner instanceof ClassTree;
    }
    return all;
  }

  Tree topLevelClass() {
    TreePath outer = path;
    while (outer.getParentPath().getParentPath() != null) {
      outer = outer.getParentPath();
    }
    return outer.getLeaf();
  }

  static List<? extends CaseTree> casesOf(Tree choice) {
    return choice instanceof SwitchTree statement
        ? statement.getCases()
        : ((SwitchExpressionTree) choice).getCases();
  }

  private static List<? extends Tree> declarationsOf(Tree owner) {
    if (owner instanceof ClassTree type) {
      return type.getMembers();
    }
    return switch (owner.getKind()) {
      case BLOCK -> ((BlockTree) owner).getStatements();
      case CASE -> Objects.requireNonNullElse(((CaseTree) owner).getStatements(), List.of());
      case SWITCH, SWITCH_EXPRESSION ->
          casesOf(owner).stream().flatMap(arm -> declarationsOf(arm).stream()).toList();
      case FOR_LOOP -> ((ForLoopTree) owner).getInitializer();
      case ENHANCED_FOR_LOOP -> List.of(((EnhancedForLoopTree) owner).getVariable());
      case TRY -> ((TryTree) owner).getResources();
      case CATCH -> List.of(((CatchTree) owner).getParameter());
      case LAMBDA_EXPRESSION -> ((LambdaExpressionTree) owner).getParameters();
      case METHOD -> ((MethodTree) owner).getParameters();
      default -> List.of();
    };
  }
}
