package omp.agent.javac;

import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.tools.javac.code.Symbol.VarSymbol;
import com.sun.tools.javac.tree.JCTree.JCExpression;
import com.sun.tools.javac.tree.JCTree.JCIdent;
import com.sun.tools.javac.tree.JCTree.JCMethodInvocation;
import com.sun.tools.javac.tree.TreeInfo;
import com.sun.tools.javac.util.Context;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import omp.agent.model.ClauseKind;
import omp.agent.pragma.Argument;
import omp.agent.pragma.Argument.Variable;
import omp.agent.pragma.Pragma.Marker;
import omp.agent.pragma.PragmaException;
import omp.agent.pragma.Text;

/** Builds the call to one marker, with its clauses. */
final class MarkerCalls {
  /** Clauses that say nothing about a variable that the construct does not use, or declares. */
  private static final Set<ClauseKind> SHARING =
      EnumSet.of(
          ClauseKind.SHARED, ClauseKind.PRIVATE, ClauseKind.FIRSTPRIVATE, ClauseKind.LASTPRIVATE);

  private final Unit unit;
  private final Syntax syntax;
  private final DeclaredReductions reductions;
  private final UnassignedLocals unassigned;

  MarkerCalls(Unit unit, DeclaredReductions reductions, Context context) {
    this.unit = unit;
    this.syntax = new Syntax(unit.tree, context);
    this.reductions = reductions;
    this.unassigned = new UnassignedLocals(unit, syntax, context);
  }

  JCExpression of(Marker marker, int offset, Scope scope) throws PragmaException {
    List<JCExpression> arguments = new ArrayList<>();
    List<JCMethodInvocation> sharing = new ArrayList<>();
    for (Argument argument : marker.arguments()) {
      if (!(argument instanceof Argument.Call clause
          && !clause.arguments().isEmpty()
          && clause.arguments().get(0) instanceof Variable variable)) {
        arguments.add(tree(argument, scope));
      } else if (!isRedundant(variable, scope)) {
        JCMethodInvocation call = (JCMethodInvocation) tree(clause, scope);
        arguments.add(call);
        if (variable.clause() != ClauseKind.LINEAR) {
          unassigned.permit(call, variable.name().value(), scope);
        }
        if (SHARING.contains(variable.clause())) {
          sharing.add(call);
        }
      }
    }
    unit.markerLines.add(unit.tree.lineMap.getLineNumber(offset));
    JCExpression method = syntax.apiMember(offset, "Omp", marker.directive().marker());
    JCMethodInvocation call = syntax.call(offset, method, arguments);
    unit.lateEdits.add(
        new Unit.LateEdit(scope.topLevelClass(), () -> dropConstants(call, sharing)));
    return call;
  }

  private JCExpression tree(Argument argument, Scope scope) throws PragmaException {
    if (argument instanceof Argument.Call call) {
      List<JCExpression> arguments = new ArrayList<>();
      try {
        for (Argument inner : call.arguments()) {
          arguments.add(tree(inner, scope));
        }
      } catch (PragmaException mistake) {
        throw mistake.in(Objects.requireNonNull(ClauseKind.ofMethod(call.method())).spelling());
      }
      JCExpression method = syntax.apiMember(call.offset(), "Clause", call.method());
      return syntax.call(call.offset(), method, arguments);
    } else if (argument instanceof Argument.Expression expression) {
      return noted(syntax.expression(expression.text()), scope);
    } else if (argument instanceof Variable variable) {
      return variable(variable, scope);
    } else if (argument instanceof Argument.Reduced reduced) {
      return reductions.clause(reduced, variable(reduced.variable(), scope), scope);
    } else if (argument instanceof Argument.Policy policy) {
      return syntax.apiMember(policy.offset(), "ProcBind", policy.constant());
    }
    Text name = ((Argument.Name) argument).text();
    return syntax.at(name.offset()).Literal(name.value());
  }

  private JCExpression variable(Variable variable, Scope scope) throws PragmaException {
    Text name = variable.name();
    if (isDeclaredInside(name.value(), scope)) {
      throw new PragmaException(
          name.offset(),
          "'" + name + "' is declared inside the construct, so each thread has its own",
          "declare it before the pragma, or take it out of the clause");
    }
    Text index = variable.index();
    if (index != null
        && !Mentions.onlyElement(name.value(), syntax.expression(index), scope.governed())) {
      throw new PragmaException(
          name.offset(),
          "one element of '" + name + "' cannot be reduced while the construct uses others",
          "reduce into a local variable and store it afterwards, or reduce the whole array");
    }
    return noted(syntax.dotted(name.offset(), name.value()), scope);
  }

  /** Keeps a bare name that this file does not declare, to be looked up once javac can. */
  private JCExpression noted(JCExpression expression, Scope scope) {
    if (expression instanceof JCIdent name
        && !name.name.contentEquals("this")
        && scope.find(name.name.toString()) == null) {
      unit.doubts.add(new UnknownVariables.Use(name, scope));
    }
    return expression;
  }

  /** Whether the clause says what holds anyway, about a variable that Java could not pass. */
  private static boolean isRedundant(Variable variable, Scope scope) {
    String name = variable.name().value();
    ClauseKind clause = variable.clause();
    if (isDeclaredInside(name, scope)) {
      return clause == ClauseKind.LINEAR
          || (SHARING.contains(clause) && clause != ClauseKind.SHARED);
    }
    Scope.Found found = scope.find(name);
    return found != null
        && found.captured()
        && !found.isField()
        && SHARING.contains(clause)
        && !Mentions.of(name, scope.governed());
  }

  private static boolean isDeclaredInside(String name, Scope scope) {
    Scope.Found outside = scope.find(name);
    if (outside == null) {
      return Mentions.declares(scope.governed(), name);
    }
    // The counter in the loop's own header hides a field of the same name.
    var statement = Constructs.unlabelled(scope.governed());
    return statement instanceof ForLoopTree loop
        ? loop.getInitializer().stream().anyMatch(first -> Mentions.declares(first, name))
        : statement instanceof EnhancedForLoopTree each
            && Mentions.declares(each.getVariable(), name);
  }

  /** javac would pass the value of a constant, and leave no trace of the variable. */
  private static void dropConstants(JCMethodInvocation marker, List<JCMethodInvocation> sharing) {
    List<JCExpression> kept = new ArrayList<>(marker.args);
    for (JCMethodInvocation clause : sharing) {
      if (TreeInfo.symbol(clause.args.head) instanceof VarSymbol variable
          && variable.getConstValue() != null) {
        kept.remove(clause);
      }
    }
    marker.args = Syntax.list(kept);
  }
}
