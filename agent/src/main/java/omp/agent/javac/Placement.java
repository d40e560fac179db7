package omp.agent.javac;

import com.sun.source.tree.Tree;
import com.sun.source.util.SourcePositions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import omp.agent.pragma.Pragma;
import omp.agent.pragma.PragmaComment;
import omp.agent.pragma.PragmaException;
import omp.agent.pragma.PragmaParser;

/**
 * Matches comments with the code that follows them. Each place where a pragma may stand claims the
 * comments before it; one that nobody claims is prose, or with a {@code #} a mistake.
 */
final class Placement {
  /** The most pragmas that may precede one statement. */
  static final int MAX_STACKED = 64;

  private static final Pattern DECLARATION =
      Pattern.compile("(threadprivate|declare\\s++reduction)\\s*+\\(");

  private final Unit unit;
  private final SourcePositions positions;
  private final Map<Integer, List<PragmaComment>> unclaimed = new HashMap<>();
  private final List<PragmaException> nearMisses = new ArrayList<>();

  Placement(Unit unit, List<PragmaComment> comments, SourcePositions positions) {
    this.unit = unit;
    this.positions = positions;
    for (PragmaComment comment : comments) {
      unclaimed.computeIfAbsent(comment.nextCode(), offset -> new ArrayList<>()).add(comment);
    }
  }

  int start(Tree tree) {
    return (int) positions.getStartPosition(unit.tree, tree);
  }

  /** The offset of the brace that closes a block, switch or class. */
  int closingBrace(Tree tree) {
    return (int) positions.getEndPosition(unit.tree, tree) - 1;
  }

  /** The pragmas directly before the token at this offset, which is among statements. */
  List<Pragma> amongStatements(int offset) {
    List<Pragma> pragmas = new ArrayList<>();
    for (PragmaComment comment : claim(offset)) {
      if (!PragmaParser.isPragma(comment)) {
        PragmaParser.nearMiss(comment).ifPresent(nearMisses::add);
      } else if (pragmas.size() < MAX_STACKED) {
        parse(comment, pragmas);
      } else {
        unit.reject(
            new PragmaException(
                comment.start(),
                "more than the limit of " + MAX_STACKED + " pragmas precede one statement",
                "move the inner constructs into a method"));
        break;
      }
    }
    return pragmas;
  }

  /** The declarative pragmas directly before the token at this offset, which is among members. */
  List<Pragma> amongMembers(int offset) {
    List<Pragma> pragmas = new ArrayList<>();
    for (PragmaComment comment : claim(offset)) {
      if (comment.hashed() || DECLARATION.matcher(comment.body().value()).lookingAt()) {
        parse(comment, pragmas);
      }
    }
    return pragmas;
  }

  void rejectStrays() {
    for (int offset : List.copyOf(unclaimed.keySet())) {
      claim(offset).stream()
          .filter(PragmaComment::hashed)
          .forEach(comment -> unit.reject(stray(comment.start())));
    }
  }

  List<PragmaException> nearMisses() {
    return nearMisses;
  }

  static PragmaException stray(int offset) {
    return new PragmaException(
        offset,
        "this pragma does not stand before a statement",
        "move it inside a method, to the line above the statement that it is for");
  }

  private List<PragmaComment> claim(int offset) {
    List<PragmaComment> comments = unclaimed.remove(offset);
    return comments == null ? List.of() : comments;
  }

  private void parse(PragmaComment comment, List<Pragma> pragmas) {
    try {
      pragmas.add(PragmaParser.parse(comment));
    } catch (PragmaException mistake) {
      unit.reject(mistake);
    }
  }
}
