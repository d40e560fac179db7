package omp.agent.javac;

import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.Symbol.VarSymbol;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCAnnotation;
import com.sun.tools.javac.tree.JCTree.JCVariableDecl;
import com.sun.tools.javac.tree.TreeInfo;
import java.util.List;
import omp.agent.pragma.Pragma;
import omp.agent.pragma.PragmaException;
import omp.agent.pragma.Suggestions;
import omp.agent.pragma.Text;

/** Lowers {@code threadprivate(field)} to an annotation on the field, and finds its users. */
final class ThreadPrivates {
  private static final String ANNOTATION = "omp.ThreadPrivate";

  private ThreadPrivates() {}

  static void annotate(Pragma.ThreadPrivate pragma, TreePath path, Syntax syntax)
      throws PragmaException {
    int offset = pragma.offset();
    Scope scope = new Scope(path, offset, syntax.at(offset).Skip());
    for (Text name : pragma.fields()) {
      JCVariableDecl field = staticField(name, scope);
      if (field.mods.annotations.stream().noneMatch(ThreadPrivates::isThreadPrivate)) {
        JCAnnotation annotation =
            syntax.at(offset).Annotation(syntax.apiType(offset, "ThreadPrivate"), Syntax.none());
        // A copy, since the fields of `static int a, b;` share their modifiers.
        field.mods =
            syntax
                .at(field.mods.pos)
                .Modifiers(field.mods.flags, field.mods.annotations.append(annotation));
      }
    }
  }

  /** Whether typed code reads or writes a threadprivate field of any class. */
  static boolean isUsedIn(Tree tree) {
    return Mentions.count(tree, ThreadPrivates::namesThreadPrivate) > 0;
  }

  private static boolean namesThreadPrivate(Tree tree) {
    return TreeInfo.symbol((JCTree) tree) instanceof VarSymbol field
        && (field.flags() & Flags.STATIC) != 0
        && field.getRawAttributes().stream()
            .anyMatch(annotation -> annotation.type.tsym.flatName().contentEquals(ANNOTATION));
  }

  private static boolean isThreadPrivate(JCAnnotation annotation) {
    return List.of(ANNOTATION, "ThreadPrivate").contains(annotation.annotationType.toString());
  }

  private static JCVariableDecl staticField(Text name, Scope scope) throws PragmaException {
    Scope.Found found = scope.find(name.value());
    if (found == null) {
      List<String> fields =
          scope.all().stream()
              .filter(Scope.Found::isField)
              .map(field -> field.declaration().name.toString())
              .toList();
      throw new PragmaException(
          name.offset(),
          "unknown variable '" + name + "': no class round the pragma declares such a field",
          Suggestions.fix(name.value(), fields, "put the pragma in the class that declares it"));
    }
    boolean isStatic =
        (found.declaration().mods.flags & Flags.STATIC) != 0
            || found.owner().getKind() == Tree.Kind.INTERFACE
            || found.owner().getKind() == Tree.Kind.ANNOTATION_TYPE;
    if (!found.isField() || !isStatic) {
      throw new PragmaException(
          name.offset(),
          "'" + name + "' cannot be threadprivate, because it is not a static field",
          "make it one, or name it in a private clause of each region");
    }
    return found.declaration();
  }
}
