package omp.agent.javac;

import com.sun.source.util.TreePath;
import com.sun.tools.javac.tree.JCTree.JCStatement;
import com.sun.tools.javac.tree.JCTree.JCVariableDecl;
import java.util.ArrayList;
import java.util.List;
import omp.agent.model.Directive;
import omp.agent.pragma.Pragma.Construct;
import omp.agent.pragma.Pragma.Marker;
import omp.agent.pragma.PragmaException;
import org.jspecify.annotations.Nullable;

/**
 * Collects the lowered statements of a block. In the body of {@code sections} it groups them: a
 * section runs from its pragma to the next one, and the first needs no pragma.
 */
final class Sequence {
  private final Unit unit;
  private final Constructs constructs;
  private final TreePath path;
  private final boolean isSections;
  private final List<JCStatement> sections = new ArrayList<>();
  private final List<JCVariableDecl> declaredInSections = new ArrayList<>();
  private List<JCStatement> statements = new ArrayList<>();
  private @Nullable Construct section;

  Sequence(Unit unit, Constructs constructs, TreePath path, boolean isSections) {
    this.unit = unit;
    this.constructs = constructs;
    this.path = path;
    this.isSections = isSections;
  }

  /** Acts on the leading pragmas that govern no single statement, and returns the others. */
  List<Construct> takeLeading(List<Construct> pragmas) {
    int taken = 0;
    for (Construct pragma : pragmas) {
      if (Constructs.standsAlone(pragma)) {
        statements.addAll(constructs.standalone(pragma, path));
      } else if (isSections && pragma.innermost() == Directive.SECTION) {
        closeSection();
        section = pragma;
      } else {
        break;
      }
      taken++;
    }
    return pragmas.subList(taken, pragmas.size());
  }

  void add(JCStatement statement) {
    statements.add(statement);
  }

  List<JCStatement> finish() {
    if (!isSections) {
      return statements;
    }
    closeSection();
    return sections;
  }

  private void closeSection() {
    if (statements.isEmpty()) {
      if (section != null) {
        unit.reject(Constructs.withoutStatement(section));
      }
      return;
    }
    Construct pragma = section != null ? section : implicitSection();
    rejectBorrowedVariables(pragma);
    sections.add(constructs.section(pragma, statements, path));
    statements = new ArrayList<>();
  }

  private Construct implicitSection() {
    List<Marker> marker = List.of(new Marker(Directive.SECTION, List.of()));
    return new Construct(statements.get(0).getStartPosition(), "section", marker);
  }

  private void rejectBorrowedVariables(Construct pragma) {
    for (JCVariableDecl variable : declaredInSections) {
      if (statements.stream().anyMatch(s -> Mentions.of(variable.name.toString(), s))) {
        unit.reject(
            new PragmaException(
                pragma.offset(),
                "this section uses '" + variable.name + "', which another section declares",
                "declare it before the 'sections' pragma"));
      }
    }
    for (JCStatement statement : statements) {
      if (statement instanceof JCVariableDecl variable) {
        declaredInSections.add(variable);
      }
    }
  }
}
