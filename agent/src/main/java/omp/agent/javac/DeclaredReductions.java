package omp.agent.javac;

import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.Type;
import com.sun.tools.javac.code.TypeTag;
import com.sun.tools.javac.code.Types;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCExpression;
import com.sun.tools.javac.tree.JCTree.JCExpressionStatement;
import com.sun.tools.javac.tree.JCTree.JCMethodInvocation;
import com.sun.tools.javac.tree.JCTree.JCPrimitiveTypeTree;
import com.sun.tools.javac.tree.JCTree.JCStatement;
import com.sun.tools.javac.tree.JCTree.JCVariableDecl;
import com.sun.tools.javac.tree.TreeInfo;
import com.sun.tools.javac.util.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import omp.agent.pragma.Argument;
import omp.agent.pragma.Pragma;
import omp.agent.pragma.PragmaException;
import omp.agent.pragma.Suggestions;
import omp.agent.pragma.Text;
import omp.agent.pragma.VariableClauses;
import org.jspecify.annotations.Nullable;

/**
 * The {@code declare reduction} pragmas in scope, and the clause for each use of an operator.
 *
 * <pre>
 * Clause.reduction(x,
 *     () -> { T omp_priv = identity; return omp_priv; },
 *     (a, b) -> { T omp_out = a; T omp_in = b; combiner; return omp_out; })
 * </pre>
 */
final class DeclaredReductions {
  private record Declared(Pragma.Reduction pragma, Text type) {}

  private final Unit unit;
  private final Syntax syntax;
  private final Context context;

  /** Innermost first. */
  private final List<Declared> visible = new ArrayList<>();

  DeclaredReductions(Unit unit, Syntax syntax, Context context) {
    this.unit = unit;
    this.syntax = syntax;
    this.context = context;
  }

  /** Returns what {@link #leaveScope} needs. */
  int enterScope() {
    return visible.size();
  }

  void leaveScope(int outer) {
    visible.subList(0, visible.size() - outer).clear();
  }

  void declare(Pragma.Reduction pragma) throws PragmaException {
    if (!Mentions.of("omp_in", syntax.expression(pragma.combiner()))) {
      throw new PragmaException(
          pragma.combiner().offset(),
          "the combiner never uses omp_in, so it would lose partial results",
          "combine omp_in into omp_out, as in omp_out += omp_in");
    }
    for (Text type : pragma.types()) {
      Declared declared = new Declared(pragma, type);
      identity(declared);
      visible.add(0, declared);
    }
  }

  JCExpression clause(Argument.Reduced use, JCExpression variable, Scope scope)
      throws PragmaException {
    int offset = use.variable().name().offset();
    Declared declared = choose(use, scope);
    if (declared == null) {
      String method = VariableClauses.OPERATORS.getOrDefault(use.operator().value(), "");
      return syntax.call(offset, syntax.apiMember(offset, "Clause", method), List.of(variable));
    }
    JCExpression identity = identity(declared);
    boolean fromOuter = Mentions.of("omp_orig", identity);
    return syntax.call(
        offset,
        syntax.apiMember(offset, "Clause", fromOuter ? "reductionFrom" : "reduction"),
        List.of(variable, supplier(declared, identity, fromOuter), combiner(declared, scope)));
  }

  /** The declaration for the variable's type; null for a built-in operator. */
  private @Nullable Declared choose(Argument.Reduced use, Scope scope) throws PragmaException {
    Text operator = use.operator();
    List<Declared> named =
        visible.stream().filter(d -> d.pragma().name().is(operator.value())).toList();
    String type = typeOf(use.variable().name().value(), scope);
    for (Declared declared : named) {
      if (simpleNames(declared.type().value()).equals(type)) {
        return declared;
      }
    }
    boolean isBuiltIn = VariableClauses.OPERATORS.containsKey(operator.value());
    if (isBuiltIn && (named.isEmpty() || !type.isEmpty())) {
      return null;
    }
    if (named.size() == 1 && !isBuiltIn) {
      return named.get(0);
    }
    if (named.isEmpty()) {
      Set<String> known = new TreeSet<>(List.of("min", "max"));
      visible.forEach(declared -> known.add(declared.pragma().name().value()));
      throw new PragmaException(
          operator.offset(),
          "unknown reduction operator '" + operator + "'",
          Suggestions.fix(
              operator.value(),
              known,
              "use + - * & | ^ && || min max, or define it in this file with 'declare reduction'"));
    }
    throw new PragmaException(
        operator.offset(),
        "cannot tell which declaration of '"
            + operator
            + "' is for '"
            + use.variable().name()
            + "'",
        "declare the variable in this file, with its type spelt as in the 'declare reduction'");
  }

  /** The type as declared, or as a {@code var} is created; empty if this file does not say. */
  private static String typeOf(String name, Scope scope) {
    Scope.Found found = scope.find(name.replaceFirst("^this\\.", ""));
    if (found == null) {
      return "";
    }
    JCVariableDecl variable = found.declaration();
    JCTree type =
        variable.vartype == null && variable.init instanceof JCTree.JCNewClass creation
            ? creation.clazz
            : variable.vartype;
    return type == null ? "" : simpleNames(type.toString());
  }

  private static String simpleNames(String type) {
    return type.replaceAll("\\s", "").replaceAll("[\\w$]+\\.", "");
  }

  /** With no initializer: zero, or an object from the constructor that has no parameters. */
  private JCExpression identity(Declared declared) throws PragmaException {
    JCExpression type = syntax.type(declared.type());
    Text given = declared.pragma().identity();
    int offset = declared.pragma().name().offset();
    if (given != null) {
      return syntax.initialiser(given);
    } else if (type instanceof JCPrimitiveTypeTree primitive) {
      return syntax.at(offset).Literal(primitive.typetag == TypeTag.BOOLEAN ? (Object) false : 0);
    } else if (type instanceof JCTree.JCArrayTypeTree) {
      throw new PragmaException(
          offset,
          "a reduction of arrays needs an initializer",
          "add one like initializer(omp_priv = new int[omp_orig.length])");
    }
    return syntax.at(offset).NewClass(null, Syntax.none(), type, Syntax.none(), null);
  }

  private JCExpression supplier(Declared declared, JCExpression identity, boolean fromOuter)
      throws PragmaException {
    int offset = declared.pragma().offset();
    JCStatement copy = syntax.variable(offset, syntax.type(declared.type()), "omp_priv", identity);
    return lambda(declared, fromOuter ? List.of("omp_orig") : List.of(), copy, "omp_priv");
  }

  private JCExpression combiner(Declared declared, Scope scope) throws PragmaException {
    int offset = declared.pragma().offset();
    JCExpression combiner = TreeInfo.skipParens(syntax.expression(declared.pragma().combiner()));
    boolean isPrimitive = syntax.type(declared.type()) instanceof JCPrimitiveTypeTree;
    boolean mayMutate = combiner instanceof JCMethodInvocation && !isPrimitive;
    boolean assigns = combiner instanceof JCTree.JCAssign || combiner instanceof JCTree.JCAssignOp;
    JCExpression out = syntax.dotted(offset, "omp_out");
    JCExpressionStatement step =
        syntax
            .at(offset)
            .Exec(assigns || mayMutate ? combiner : syntax.at(offset).Assign(out, combiner));
    JCTree.JCLambda lambda = lambda(declared, List.of("omp_out", "omp_in"), step, "omp_out");
    if (mayMutate) {
      JCVariableDecl result = (JCVariableDecl) ((JCTree.JCBlock) lambda.body).stats.head;
      unit.lateEdits.add(new Unit.LateEdit(scope.topLevelClass(), () -> keepValue(step, result)));
    }
    return lambda;
  }

  /** Only its type tells whether a call returns the combined value, or changes omp_out. */
  private void keepValue(JCExpressionStatement step, JCVariableDecl result) {
    Types types = Types.instance(context);
    if (step.expr.type.hasTag(TypeTag.VOID)) {
      return;
    }
    Type wanted = types.erasure(result.sym.type);
    Type returned = types.erasure(types.boxedTypeOrType(step.expr.type));
    boolean isWider =
        types.isSubtype(wanted, returned) && !types.supertype(returned).hasTag(TypeTag.NONE);
    if (types.isSubtype(returned, wanted) || isWider) {
      JCExpression value =
          isWider ? syntax.at(step.pos).TypeCast(result.sym.type, step.expr) : step.expr;
      step.expr = ((JCExpressionStatement) syntax.at(step.pos).Assignment(result.sym, value)).expr;
    }
  }

  /** The parameters are boxed, so each is copied to a local of the declared type. */
  private JCTree.JCLambda lambda(
      Declared declared, List<String> names, JCStatement step, String result)
      throws PragmaException {
    int offset = declared.pragma().offset();
    List<JCVariableDecl> parameters = new ArrayList<>();
    List<JCStatement> body = new ArrayList<>();
    for (String name : names) {
      var modifiers = syntax.at(offset).Modifiers(Flags.PARAMETER);
      parameters.add(syntax.at(offset).VarDef(modifiers, syntax.name(name + "$"), null, null));
      JCExpression type = syntax.type(declared.type());
      body.add(syntax.variable(offset, type, name, syntax.dotted(offset, name + "$")));
    }
    body.add(step);
    body.add(syntax.at(offset).Return(syntax.dotted(offset, result)));
    return syntax.at(offset).Lambda(Syntax.list(parameters), syntax.block(offset, body));
  }
}
