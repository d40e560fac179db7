package omp.agent.javac;

import com.sun.source.util.TreePath;
import com.sun.tools.javac.tree.JCTree.JCBlock;
import com.sun.tools.javac.tree.JCTree.JCClassDecl;
import com.sun.tools.javac.tree.JCTree.JCEnhancedForLoop;
import com.sun.tools.javac.tree.JCTree.JCExpression;
import com.sun.tools.javac.tree.JCTree.JCForLoop;
import com.sun.tools.javac.tree.JCTree.JCLabeledStatement;
import com.sun.tools.javac.tree.JCTree.JCStatement;
import com.sun.tools.javac.tree.JCTree.JCVariableDecl;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import omp.agent.model.Directive;
import omp.agent.model.Directive.Shape;
import omp.agent.model.Leaf;
import omp.agent.pragma.Pragma.Construct;
import omp.agent.pragma.Pragma.Marker;
import omp.agent.pragma.PragmaException;

/**
 * Checks that a pragma suits its statement, and joins the two.
 *
 * <pre>
 * block        { omp.Region r = omp.Omp.marker(...); try { statement } finally { r.close(); } }
 * loop         { omp.Omp.marker(...); label: for (...) ... }
 * standalone   omp.Omp.marker(...);
 * </pre>
 */
final class Constructs {
  private final Unit unit;
  private final Syntax syntax;
  private final MarkerCalls calls;

  /** A jump out of two constructs is one mistake. */
  private final Set<Integer> rejectedJumps = new HashSet<>();

  private int regions;

  Constructs(Unit unit, Syntax syntax, MarkerCalls calls) {
    this.unit = unit;
    this.syntax = syntax;
    this.calls = calls;
  }

  static boolean standsAlone(Construct pragma) {
    return pragma.innermost().shape() == Shape.STANDALONE;
  }

  static JCStatement unlabelled(JCStatement statement) {
    return statement instanceof JCLabeledStatement label ? unlabelled(label.body) : statement;
  }

  static boolean isFor(JCStatement statement) {
    return statement instanceof JCForLoop || statement instanceof JCEnhancedForLoop;
  }

  static PragmaException withoutStatement(Construct pragma) {
    return new PragmaException(
        pragma.offset(),
        "no statement follows '" + pragma.spelling() + "'",
        "put the pragma directly above the "
            + (isLoop(pragma) ? "for loop" : "statement or block"));
  }

  List<JCStatement> standalone(Construct pragma, TreePath path) {
    List<JCStatement> statements = new ArrayList<>();
    JCStatement nothing = syntax.at(pragma.offset()).Skip();
    try {
      for (Marker marker : pragma.markers()) {
        JCExpression call =
            calls.of(marker, pragma.offset(), new Scope(path, pragma.offset(), nothing));
        statements.add(syntax.at(pragma.offset()).Exec(call));
      }
    } catch (PragmaException mistake) {
      unit.reject(mistake);
    }
    return statements;
  }

  /** The statement inside the markers of the pragmas stacked on it, the first outermost. */
  JCStatement govern(List<Construct> stack, JCStatement statement, TreePath path) {
    JCStatement lowered = statement;
    try {
      for (int i = 0; i < stack.size(); i++) {
        requireSuits(stack.get(i), stack.subList(i + 1, stack.size()), unlabelled(statement));
      }
      for (int i = stack.size() - 1; i >= 0; i--) {
        lowered = enclose(stack.get(i), lowered, statement, path);
      }
      return lowered;
    } catch (PragmaException mistake) {
      unit.reject(mistake);
      return statement;
    }
  }

  JCStatement section(Construct pragma, List<JCStatement> statements, TreePath path) {
    JCBlock body = syntax.block(pragma.offset(), statements);
    try {
      return enclose(pragma, body, body, path);
    } catch (PragmaException mistake) {
      unit.reject(mistake);
      return body;
    }
  }

  private JCStatement enclose(
      Construct pragma, JCStatement inner, JCStatement written, TreePath path)
      throws PragmaException {
    for (PragmaException jump : Jumps.outOf(pragma, written)) {
      if (rejectedJumps.add(jump.offset())) {
        unit.reject(jump);
      }
    }
    int offset = pragma.offset();
    JCStatement lowered = inner;
    for (int i = pragma.markers().size() - 1; i >= 0; i--) {
      Marker marker = pragma.markers().get(i);
      JCExpression call = calls.of(marker, offset, new Scope(path, offset, written));
      lowered =
          marker.directive().shape() == Shape.LOOP
              ? syntax.block(offset, List.of(syntax.at(offset).Exec(call), lowered))
              : region(offset, call, lowered);
    }
    return lowered;
  }

  /** Not try-with-resources: -Xlint would warn that the resource is never referenced. */
  private JCStatement region(int offset, JCExpression marker, JCStatement body) {
    String name = "omp$region" + regions++;
    JCExpression close = syntax.call(offset, syntax.dotted(offset, name + ".close"), List.of());
    JCBlock guarded = body instanceof JCBlock block ? block : syntax.block(offset, List.of(body));
    JCBlock closing = syntax.block(offset, List.of(syntax.at(offset).Exec(close)));
    return syntax.block(
        offset,
        List.of(
            syntax.variable(offset, syntax.apiType(offset, "Region"), name, marker),
            syntax.at(offset).Try(guarded, Syntax.none(), closing)));
  }

  private static void requireSuits(Construct pragma, List<Construct> below, JCStatement statement)
      throws PragmaException {
    String name = "'" + pragma.spelling() + "'";
    boolean isSections = pragma.innermost().has(Leaf.SECTIONS);
    if (pragma.innermost() == Directive.SECTION) {
      throw mistake(
          pragma,
          "'section' is not directly inside the braces of a 'sections' construct",
          "put the sections in one block under //#omp sections or //#omp parallel sections");
    } else if (!below.isEmpty() && standsAlone(below.get(0))) {
      throw mistake(
          pragma,
          name + " is followed by '" + below.get(0).spelling() + "', which is not a statement",
          "put braces round all that " + name + " is for");
    } else if (isLoop(pragma) && !below.isEmpty()) {
      throw mistake(
          pragma,
          name + " must stand directly above its for loop, not above another pragma",
          "combine the two, as in 'parallel for simd', or move the second into the loop's body");
    } else if (isLoop(pragma) && !isFor(statement)) {
      throw mistake(
          pragma,
          name + " must stand above a for loop, but this is " + describe(statement),
          statement instanceof JCBlock
              ? "move the pragma into the braces, directly above the loop"
              : "put the pragma directly above a loop like for (int i = 0; i < n; i++)");
    } else if (isSections && !(below.isEmpty() && statement instanceof JCBlock)) {
      throw mistake(
          pragma,
          name + " must stand directly above a block",
          "put braces round the sections, and start each with //#omp section");
    } else if (statement instanceof JCVariableDecl || statement instanceof JCClassDecl) {
      throw mistake(
          pragma,
          name + " cannot stand above a declaration, whose scope would end with the construct",
          "declare first, and put the pragma above the assignment");
    }
  }

  private static String describe(JCStatement statement) {
    return switch (statement.getKind()) {
      case WHILE_LOOP -> "a while loop, whose trips cannot be counted in advance";
      case DO_WHILE_LOOP -> "a do loop, whose trips cannot be counted in advance";
      case BLOCK -> "a block";
      case VARIABLE -> "a declaration";
      default -> "another kind of statement";
    };
  }

  private static boolean isLoop(Construct pragma) {
    return pragma.innermost().shape() == Shape.LOOP;
  }

  private static PragmaException mistake(Construct pragma, String cause, String fix) {
    return new PragmaException(pragma.offset(), cause, fix);
  }
}
