package omp.agent.javac;

import com.sun.source.tree.Tree;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import omp.agent.pragma.PragmaException;

/** What the plugin knows of one source file that has pragmas, from lowering to the final check. */
final class Unit {
  final JCCompilationUnit tree;
  final String source;

  /** The lines of the markers that came from pragmas, as opposed to those written by hand. */
  final Set<Integer> markerLines = new HashSet<>();

  final List<PragmaException> mistakes = new ArrayList<>();

  /** Names in clauses that no declaration in this file explains. */
  final List<UnknownVariables.Use> doubts = new ArrayList<>();

  /** Edits that must wait until javac has typed the tree and analysed its flow. */
  final List<LateEdit> lateEdits = new ArrayList<>();

  boolean hasThreadPrivate;

  /** Whether javac has been given the mistakes. */
  boolean reported;

  Unit(JCCompilationUnit tree, String source) {
    this.tree = tree;
    this.source = source;
  }

  boolean isLowered() {
    return hasThreadPrivate || !markerLines.isEmpty();
  }

  /** Keeps a mistake once, though javac may have copied its code, as it does a finally block. */
  void reject(PragmaException mistake) {
    if (mistakes.stream()
        .filter(known -> known.offset() == mistake.offset())
        .noneMatch(known -> Objects.equals(known.getMessage(), mistake.getMessage()))) {
      mistakes.add(mistake);
    }
  }

  /** The offset of the first character of a line that is not a blank. */
  int startOfLine(int line) {
    int offset = tree.lineMap.getStartPosition(line);
    while (offset < source.length() - 1 && " \t".indexOf(source.charAt(offset)) >= 0) {
      offset++;
    }
    return offset;
  }

  /** An edit to one top-level class. */
  record LateEdit(Tree topLevelClass, Runnable edit) {}
}
