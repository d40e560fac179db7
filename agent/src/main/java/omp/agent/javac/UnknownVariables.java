package omp.agent.javac;

import com.sun.source.tree.BindingPatternTree;
import com.sun.source.tree.Tree;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.tree.JCTree.JCClassDecl;
import com.sun.tools.javac.tree.JCTree.JCIdent;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import omp.agent.pragma.PragmaException;
import omp.agent.pragma.Suggestions;

/** Finds the names in clauses that are not inherited or imported either. */
final class UnknownVariables {
  record Use(JCIdent name, Scope scope) {}

  private UnknownVariables() {}

  /** To be called once classes have their members. Cases of doubt are left to javac. */
  static List<PragmaException> in(Unit unit, Elements elements) {
    List<PragmaException> unknown = new ArrayList<>();
    for (Use use : unit.doubts) {
      String name = use.name().name.toString();
      Set<String> visible = new TreeSet<>();
      use.scope().all().forEach(found -> visible.add(found.declaration().name.toString()));
      if (addInherited(use.scope(), elements, visible)
          && !visible.contains(name)
          && !isImported(unit, use.name())
          && !isBinding(name, use.scope())) {
        unknown.add(
            new PragmaException(
                use.name().pos,
                "unknown variable '" + name + "' in the pragma",
                Suggestions.fix(name, visible, "declare it before the pragma")));
      }
    }
    return unknown;
  }

  /** Returns false if a local class round the pragma inherits members that are not known yet. */
  private static boolean addInherited(Scope scope, Elements elements, Set<String> names) {
    for (Tree tree : scope.path()) {
      if (tree instanceof JCClassDecl type) {
        if (type.sym != null) {
          ElementFilter.fieldsIn(elements.getAllMembers(type.sym))
              .forEach(field -> names.add(field.getSimpleName().toString()));
        } else if (type.name.isEmpty() || type.extending != null || !type.implementing.isEmpty()) {
          return false;
        }
      }
    }
    return true;
  }

  private static boolean isImported(Unit unit, JCIdent name) {
    for (var imports : List.of(unit.tree.namedImportScope, unit.tree.starImportScope)) {
      for (Symbol symbol : imports.getSymbolsByName(name.name)) {
        if (symbol instanceof Symbol.VarSymbol) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean isBinding(String name, Scope scope) {
    return Mentions.count(
            scope.topLevelClass(),
            tree -> tree instanceof BindingPatternTree && Mentions.declares(tree, name))
        > 0;
  }
}
