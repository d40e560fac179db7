package omp.agent.javac;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.util.TreePathScanner;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCBlock;
import com.sun.tools.javac.tree.JCTree.JCCase;
import com.sun.tools.javac.tree.JCTree.JCLabeledStatement;
import com.sun.tools.javac.tree.JCTree.JCStatement;
import com.sun.tools.javac.util.Context;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import omp.agent.model.Directive;
import omp.agent.model.Leaf;
import omp.agent.pragma.Pragma;
import omp.agent.pragma.Pragma.Construct;
import omp.agent.pragma.PragmaException;
import org.jspecify.annotations.Nullable;

/**
 * Walks a parsed file and puts marker calls where its pragmas stand. A statement is replaced only
 * after everything in it is done, so the path to a pragma is always the tree as the user wrote it.
 */
final class Lowering extends TreePathScanner<@Nullable Void, @Nullable Void> {
  private final Unit unit;
  private final Placement placement;
  private final Syntax syntax;
  private final DeclaredReductions reductions;
  private final Constructs constructs;
  private final Set<Tree> sectionsBodies = new HashSet<>();

  Lowering(Unit unit, Placement placement, Context context) {
    this.unit = unit;
    this.placement = placement;
    this.syntax = new Syntax(unit.tree, context);
    this.reductions = new DeclaredReductions(unit, syntax, context);
    this.constructs = new Constructs(unit, syntax, new MarkerCalls(unit, reductions, context));
  }

  @Override
  public @Nullable Void visitCompilationUnit(CompilationUnitTree tree, @Nullable Void unused) {
    for (Tree type : tree.getTypeDecls()) {
      // The class of a compact source file starts at its first member, and claims for itself.
      if (!(type instanceof ClassTree named && startsAtMember(named))) {
        declare(placement.amongMembers(placement.start(type)));
      }
    }
    return super.visitCompilationUnit(tree, null);
  }

  @Override
  public @Nullable Void visitClass(ClassTree tree, @Nullable Void unused) {
    int outer = reductions.enterScope();
    for (Tree member : tree.getMembers()) {
      declare(placement.amongMembers(placement.start(member)));
    }
    declare(placement.amongMembers(placement.closingBrace(tree)));
    super.visitClass(tree, null);
    reductions.leaveScope(outer);
    return null;
  }

  @Override
  public @Nullable Void visitBlock(BlockTree tree, @Nullable Void unused) {
    JCBlock block = (JCBlock) tree;
    int outer = reductions.enterScope();
    block.stats = Syntax.list(sequence(block.stats, placement.closingBrace(block)));
    reductions.leaveScope(outer);
    return null;
  }

  @Override
  public @Nullable Void visitCase(CaseTree tree, @Nullable Void unused) {
    JCCase arm = (JCCase) tree;
    if (tree.getCaseKind() == CaseTree.CaseKind.STATEMENT) {
      Tree choice = getCurrentPath().getParentPath().getLeaf();
      List<? extends CaseTree> arms = Scope.casesOf(choice);
      int next = arms.indexOf(tree) + 1;
      int end =
          next < arms.size() ? placement.start(arms.get(next)) : placement.closingBrace(choice);
      arm.stats = Syntax.list(sequence(arm.stats, end));
    } else if (arm.body instanceof JCStatement body) {
      JCStatement lowered = body(body);
      arm.body = lowered;
      arm.stats = Syntax.list(List.of(lowered));
    } else {
      scan(arm.body, null);
    }
    return null;
  }

  @Override
  public @Nullable Void visitIf(IfTree tree, @Nullable Void unused) {
    JCTree.JCIf branch = (JCTree.JCIf) tree;
    scan(branch.cond, null);
    branch.thenpart = body(branch.thenpart);
    if (branch.elsepart != null) {
      branch.elsepart = body(branch.elsepart);
    }
    return null;
  }

  @Override
  public @Nullable Void visitForLoop(ForLoopTree tree, @Nullable Void unused) {
    JCTree.JCForLoop loop = (JCTree.JCForLoop) tree;
    scan(loop.init, null);
    scan(loop.cond, null);
    scan(loop.step, null);
    loop.body = body(loop.body);
    return null;
  }

  @Override
  public @Nullable Void visitEnhancedForLoop(EnhancedForLoopTree tree, @Nullable Void unused) {
    JCTree.JCEnhancedForLoop loop = (JCTree.JCEnhancedForLoop) tree;
    scan(loop.expr, null);
    loop.body = body(loop.body);
    return null;
  }

  @Override
  public @Nullable Void visitWhileLoop(WhileLoopTree tree, @Nullable Void unused) {
    JCTree.JCWhileLoop loop = (JCTree.JCWhileLoop) tree;
    scan(loop.cond, null);
    loop.body = body(loop.body);
    return null;
  }

  @Override
  public @Nullable Void visitDoWhileLoop(DoWhileLoopTree tree, @Nullable Void unused) {
    JCTree.JCDoWhileLoop loop = (JCTree.JCDoWhileLoop) tree;
    loop.body = body(loop.body);
    scan(loop.cond, null);
    return null;
  }

  /** Lowers the statements of a block or case, and the pragmas up to the token at {@code end}. */
  private List<JCStatement> sequence(List<JCStatement> statements, int end) {
    Sequence lowered =
        new Sequence(
            unit,
            constructs,
            getCurrentPath(),
            sectionsBodies.contains(getCurrentPath().getLeaf()));
    for (JCStatement statement : statements) {
      List<Construct> stack = lowered.takeLeading(before(statement));
      lowered.add(govern(stack, statement));
    }
    for (Construct dangling : lowered.takeLeading(inCode(placement.amongStatements(end)))) {
      unit.reject(Constructs.withoutStatement(dangling));
    }
    return lowered.finish();
  }

  /** Lowers the one statement that an {@code if}, a loop or an arrow governs. */
  private JCStatement body(JCStatement statement) {
    List<Construct> stack = before(statement);
    if (stack.isEmpty() || !Constructs.standsAlone(stack.get(0))) {
      return govern(stack, statement);
    }
    Construct alone = stack.get(0);
    unit.reject(
        new PragmaException(
            alone.offset(),
            "'" + alone.spelling() + "' cannot be the body of an if or a loop that has no braces",
            "put braces round the pragma and whatever else belongs to the body"));
    return govern(List.of(), statement);
  }

  private JCStatement govern(List<Construct> stack, JCStatement statement) {
    if (!stack.isEmpty()) {
      Directive innermost = stack.get(stack.size() - 1).innermost();
      if (innermost.has(Leaf.SECTIONS)) {
        sectionsBodies.add(Constructs.unlabelled(statement));
      }
    }
    scan(statement, null);
    return constructs.govern(stack, statement, getCurrentPath());
  }

  /** The constructs before a statement. Its labels are part of it, on whichever side they are. */
  private List<Construct> before(JCStatement statement) {
    List<Construct> stack = inCode(placement.amongStatements(placement.start(statement)));
    if (statement instanceof JCLabeledStatement labelled) {
      stack.addAll(before(labelled.body));
    }
    return stack;
  }

  /** Acts on the declarations among the pragmas, and returns the rest. */
  private List<Construct> inCode(List<Pragma> pragmas) {
    List<Construct> rest = new ArrayList<>();
    for (Pragma pragma : pragmas) {
      try {
        if (pragma instanceof Construct construct) {
          rest.add(construct);
        } else if (pragma instanceof Pragma.Reduction reduction) {
          reductions.declare(reduction);
        } else {
          ThreadPrivates.annotate((Pragma.ThreadPrivate) pragma, getCurrentPath(), syntax);
          unit.hasThreadPrivate = true;
        }
      } catch (PragmaException mistake) {
        unit.reject(mistake);
      }
    }
    return rest;
  }

  private void declare(List<Pragma> pragmas) {
    inCode(pragmas).forEach(construct -> unit.reject(Placement.stray(construct.offset())));
  }

  private boolean startsAtMember(ClassTree type) {
    return !type.getMembers().isEmpty()
        && placement.start(type.getMembers().get(0)) <= placement.start(type);
  }
}
