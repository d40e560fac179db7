package omp.agent.javac;

import com.sun.tools.javac.code.Symtab;
import com.sun.tools.javac.code.Type;
import com.sun.tools.javac.code.TypeTag;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCCase;
import com.sun.tools.javac.tree.JCTree.JCExpression;
import com.sun.tools.javac.tree.JCTree.JCMethodInvocation;
import com.sun.tools.javac.tree.JCTree.JCStatement;
import com.sun.tools.javac.tree.JCTree.JCSwitch;
import com.sun.tools.javac.tree.JCTree.JCVariableDecl;
import com.sun.tools.javac.tree.TreeTranslator;
import com.sun.tools.javac.util.Context;
import java.util.ArrayList;
import java.util.List;

/**
 * Lets a clause name a local that has no value yet.
 *
 * <pre>
 * int t;
 * //#omp parallel private(t)
 * </pre>
 *
 * Java cannot pass {@code t}, and an initialiser would stop it being final or effectively final. So
 * javac analyses the program as written, with a constant in the clause. Only then does the clause
 * get its variable, and the declaration a default value that the program is known never to read.
 */
final class UnassignedLocals {
  private final Unit unit;
  private final Syntax syntax;
  private final Context context;

  UnassignedLocals(Unit unit, Syntax syntax, Context context) {
    this.unit = unit;
    this.syntax = syntax;
    this.context = context;
  }

  /** The clause's one argument is the variable, and its parameter is an Object. */
  void permit(JCMethodInvocation clause, String name, Scope scope) {
    Scope.Found found = scope.find(name);
    if (found == null || found.captured() || !found.mayBeUnassigned()) {
      return;
    }
    int offset = clause.args.head.pos;
    JCVariableDecl variable = found.declaration();
    JCTree topLevelClass = (JCTree) scope.topLevelClass();
    clause.args = Syntax.list(List.of(syntax.at(offset).Literal(0)));
    Runnable edit =
        () -> {
          clause.args = Syntax.list(List.of(syntax.at(offset).Ident(variable.sym)));
          if (found.owner() instanceof JCSwitch choice) {
            hoist(variable, choice, topLevelClass);
          } else if (variable.init == null) {
            variable.init = defaultValue(variable);
          }
        };
    unit.lateEdits.add(new Unit.LateEdit(topLevelClass, edit));
  }

  /** Moves a declaration out of a switch, whose later cases jump over it. */
  private void hoist(JCVariableDecl variable, JCSwitch choice, JCTree topLevelClass) {
    JCCase home =
        choice.cases.stream().filter(c -> c.stats.contains(variable)).findAny().orElse(null);
    if (home == null || variable.sym.getConstValue() != null) {
      return;
    }
    List<JCStatement> statements = new ArrayList<>(home.stats);
    statements.set(
        statements.indexOf(variable),
        variable.init == null
            ? syntax.at(variable.pos).Skip()
            : syntax.at(variable.pos).Assignment(variable.sym, variable.init));
    home.stats = Syntax.list(statements);
    variable.init = defaultValue(variable);
    topLevelClass.accept(
        new TreeTranslator() {
          @Override
          public void visitSwitch(JCSwitch tree) {
            super.visitSwitch(tree);
            if (tree.equals(choice)) {
              result = syntax.block(tree.pos, List.of(variable, tree));
            }
          }
        });
  }

  private JCExpression defaultValue(JCVariableDecl variable) {
    Type type = variable.sym.type;
    if (!type.isPrimitive()) {
      Type nothing = Symtab.instance(context).botType;
      return syntax.at(variable.pos).Literal(TypeTag.BOT, null).setType(nothing);
    }
    return syntax.at(variable.pos).Literal(type.hasTag(TypeTag.BOOLEAN) ? (Object) false : 0);
  }
}
