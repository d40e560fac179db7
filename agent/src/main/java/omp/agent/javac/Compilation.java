package omp.agent.javac;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.Trees;
import com.sun.tools.javac.api.BasicJavacTask;
import com.sun.tools.javac.main.JavaCompiler;
import com.sun.tools.javac.tree.JCTree.JCClassDecl;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import com.sun.tools.javac.util.Context;
import com.sun.tools.javac.util.Log;
import com.sun.tools.javac.util.Options;
import com.sun.tools.javac.util.Position;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javax.tools.Diagnostic;
import javax.tools.JavaFileManager;
import omp.agent.pragma.Comments;
import omp.agent.pragma.PragmaComment;
import omp.agent.pragma.PragmaException;

/**
 * Follows one run of javac.
 *
 * <pre>
 * enter      lower the pragmas of each file
 * analyze    before: report unknown variables; after: make the edits that need types
 * generate   keep a copy of each class, and stamp the lowered ones
 * the end    try the rewriter on them, and report every mistake
 * </pre>
 *
 * javac generates nothing after its first error, and the sharing analysis needs class files. So
 * mistakes are held back to the end, and one run shows those of all files.
 */
final class Compilation implements TaskListener {

  private final JavacTask task;
  private final Context context;
  private final ClassOutput output;
  private final Set<CompilationUnitTree> entered = new HashSet<>();
  private final Map<CompilationUnitTree, Unit> units = new LinkedHashMap<>();
  private final Set<CompilationUnitTree> threadPrivateUsers = new HashSet<>();
  private boolean seesApi;

  /** False where a tool drives javac phase by phase: no event then marks the end. */
  private boolean endWillCome;

  private Compilation(JavacTask task, Context context) {
    this.task = task;
    this.context = context;
    this.output = new ClassOutput(context);
  }

  static void join(JavacTask task) {
    BasicJavacTask basic = (BasicJavacTask) task;
    if (!Options.instance(basic.getContext()).isSet(PragmaPlugin.SKIP_OPTION)) {
      task.addTaskListener(new Compilation(task, basic.getContext()));
    }
  }

  @Override
  public void started(TaskEvent event) {
    switch (event.getKind()) {
      case COMPILATION -> endWillCome = true;
      case ENTER -> lower((JCCompilationUnit) event.getCompilationUnit());
      case ANALYZE -> units.values().forEach(this::reportUnknownVariables);
      case GENERATE -> beforeGenerating(event.getCompilationUnit());
      default -> {}
    }
  }

  @Override
  public void finished(TaskEvent event) {
    switch (event.getKind()) {
      case PARSE -> showApi(event.getCompilationUnit());
      case ANALYZE -> afterAnalysing(event);
      case COMPILATION -> finish();
      default -> {}
    }
  }

  private void showApi(CompilationUnitTree tree) {
    if (!seesApi && Sources.of(tree).toLowerCase(Locale.ROOT).contains("omp")) {
      seesApi = true;
      ApiOnClassPath.ensure(context.get(JavaFileManager.class));
    }
  }

  private void lower(JCCompilationUnit tree) {
    // Each round of annotation processing enters the same trees again.
    if (!entered.add(tree)) {
      return;
    }
    String source = Sources.of(tree);
    List<PragmaComment> comments = Comments.in(source);
    if (comments.isEmpty()) {
      return;
    }
    if (tree.lineMap == null) {
      tree.lineMap = Position.makeLineMap(source.toCharArray(), source.length(), false);
    }
    Unit unit = new Unit(tree, source);
    Placement placement = new Placement(unit, comments, Trees.instance(task).getSourcePositions());
    new Lowering(unit, placement, context).scan(tree, null);
    placement.rejectStrays();
    placement.nearMisses().forEach(miss -> print(Diagnostic.Kind.WARNING, miss, unit));
    if (unit.isLowered() || !unit.mistakes.isEmpty()) {
      units.put(tree, unit);
    }
    if (!endWillCome) {
      reportMistakes();
    }
  }

  /** At once, since javac would otherwise give its own, vaguer error for the same place. */
  private void reportUnknownVariables(Unit unit) {
    for (PragmaException mistake : UnknownVariables.in(unit, task.getElements())) {
      print(Diagnostic.Kind.ERROR, mistake, unit);
    }
    unit.doubts.clear();
  }

  private void afterAnalysing(TaskEvent event) {
    CompilationUnitTree tree = event.getCompilationUnit();
    if (Log.instance(context).nerrors > 0) {
      reportMistakes();
      return;
    }
    for (var declaration : tree.getTypeDecls()) {
      if (declaration instanceof JCClassDecl type && type.sym.equals(event.getTypeElement())) {
        if (ThreadPrivates.isUsedIn(type)) {
          threadPrivateUsers.add(tree);
        }
        Unit unit = units.get(tree);
        if (unit != null) {
          unit.lateEdits.stream()
              .filter(late -> late.topLevelClass().equals(type))
              .forEach(late -> late.edit().run());
          unit.lateEdits.removeIf(late -> late.topLevelClass().equals(type));
        }
      }
    }
  }

  private void beforeGenerating(CompilationUnitTree tree) {
    if (!units.isEmpty() || !threadPrivateUsers.isEmpty()) {
      Unit unit = units.get(tree);
      output.expect(unit, unit != null || threadPrivateUsers.contains(tree));
    }
  }

  private void finish() {
    for (Unit unit : units.values()) {
      if (unit.mistakes.isEmpty()) {
        RewriteCheck.run(unit, output);
      }
      if (!unit.mistakes.isEmpty()) {
        output.delete(unit);
      }
    }
    Log log = Log.instance(context);
    boolean counted = log.nerrors > 0;
    reportMistakes();
    if (!counted && !log.hasDiagnosticListener()) {
      JavaCompiler.instance(context).printCount("error", log.nerrors);
    }
  }

  private void reportMistakes() {
    for (Unit unit : units.values()) {
      if (!unit.mistakes.isEmpty() && !unit.reported) {
        unit.reported = true;
        unit.mistakes.stream()
            .sorted(Comparator.comparingInt(PragmaException::offset))
            .forEach(mistake -> print(Diagnostic.Kind.ERROR, mistake, unit));
      }
    }
  }

  private void print(Diagnostic.Kind kind, PragmaException mistake, Unit unit) {
    var place = new Syntax(unit.tree, context).at(mistake.offset()).Skip();
    Trees.instance(task).printMessage(kind, mistake.getMessage(), place, unit.tree);
  }
}
