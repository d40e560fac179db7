package omp.agent.javac;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.util.Objects;
import java.util.stream.Collectors;
import javax.tools.Diagnostic;
import omp.agent.boot.Locations;
import omp.agent.pragma.Comments;
import omp.agent.pragma.PragmaComment;
import omp.agent.pragma.PragmaParser;
import org.jspecify.annotations.Nullable;

/**
 * Fails the compilation at its first pragma, which would otherwise be serial without a word. Uses
 * only the public API of javac.
 */
final class MissingAccess implements TaskListener {
  private final JavacTask task;
  private boolean reported;

  MissingAccess(JavacTask task) {
    this.task = task;
  }

  @Override
  public void started(TaskEvent event) {
    if (event.getKind() != TaskEvent.Kind.ENTER || reported) {
      return;
    }
    CompilationUnitTree unit = event.getCompilationUnit();
    for (PragmaComment comment : Comments.in(Sources.of(unit))) {
      Surroundings place = new Surroundings(unit, comment);
      place.scan(unit.getTypeDecls(), null);
      if (comment.hashed() || (place.inBlock && PragmaParser.isPragma(comment))) {
        long line =
            unit.getLineMap() == null ? 0 : unit.getLineMap().getLineNumber(comment.start());
        Trees.instance(task).printMessage(Diagnostic.Kind.ERROR, message(line), place.next, unit);
        reported = true;
        return;
      }
    }
  }

  private static String message(long line) {
    return "the OpenMP pragma"
        + (line > 0 ? " at line " + line : "")
        + " cannot be compiled, because javac was started without the agent. Fix: run javac with"
        + " -J-javaagent:"
        + Objects.toString(Locations.ofAgent(), "omp-agent.jar")
        + "\nIn a build, give the compiler's JVM these flags instead (Maven: in .mvn/jvm.config;"
        + " Gradle: in options.forkOptions.jvmArgs):\n"
        + PragmaPlugin.INTERNALS.stream()
            .map(name -> "--add-opens=jdk.compiler/" + name + "=ALL-UNNAMED")
            .collect(Collectors.joining("\n"));
  }

  /** Finds the tree nearest to a comment, since only a tree can carry a message. */
  private final class Surroundings extends TreeScanner<@Nullable Void, @Nullable Void> {
    private final SourcePositions positions = Trees.instance(task).getSourcePositions();
    private final CompilationUnitTree unit;
    private final int offset;
    private Tree next;
    private boolean inBlock;

    Surroundings(CompilationUnitTree unit, PragmaComment comment) {
      this.unit = unit;
      this.offset = comment.nextCode();
      this.next = unit;
    }

    @Override
    public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
      if (tree == null
          || positions.getStartPosition(unit, tree) > offset
          || positions.getEndPosition(unit, tree) <= offset) {
        return null;
      }
      next = tree;
      if (positions.getStartPosition(unit, tree) == offset) {
        return null;
      }
      inBlock |= tree instanceof BlockTree;
      return super.scan(tree, null);
    }
  }
}
