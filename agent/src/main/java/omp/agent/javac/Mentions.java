package omp.agent.javac;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Questions about the names in a tree that is not typed yet. */
final class Mentions {
  private Mentions() {}

  /** Whether the simple name occurs in the tree. */
  static boolean of(String name, Tree tree) {
    return count(tree, node -> isNamed(node, name)) > 0;
  }

  /** Whether the tree declares a variable of this name. */
  static boolean declares(Tree tree, String name) {
    return count(tree, n -> n instanceof VariableTree v && v.getName().contentEquals(name)) > 0;
  }

  /** Whether the tree uses the array for this one element and nothing else. */
  static boolean onlyElement(String array, Tree index, Tree tree) {
    String name = array.substring(array.lastIndexOf('.') + 1);
    Predicate<Tree> isArray =
        node ->
            isNamed(node, name)
                || (node instanceof MemberSelectTree field
                    && field.getIdentifier().contentEquals(name));
    Predicate<Tree> isElement =
        node ->
            node instanceof ArrayAccessTree element
                && isArray.test(element.getExpression())
                && element.getIndex().toString().equals(index.toString());
    return count(tree, isArray) == count(tree, isElement);
  }

  static int count(Tree root, Predicate<Tree> test) {
    var counter =
        new TreeScanner<@Nullable Void, @Nullable Void>() {
          int matches;

          @Override
          public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
            matches += tree != null && test.test(tree) ? 1 : 0;
            return super.scan(tree, null);
          }
        };
    counter.scan(root, null);
    return counter.matches;
  }

  private static boolean isNamed(Tree tree, String name) {
    return tree instanceof IdentifierTree identifier && identifier.getName().contentEquals(name);
  }
}
