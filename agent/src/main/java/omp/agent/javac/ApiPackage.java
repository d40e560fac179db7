package omp.agent.javac;

import com.sun.source.tree.TreeVisitor;
import com.sun.tools.javac.code.Symbol.ModuleSymbol;
import com.sun.tools.javac.code.Symtab;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import com.sun.tools.javac.tree.JCTree.JCIdent;
import com.sun.tools.javac.tree.TreeCopier;
import com.sun.tools.javac.util.Name;

/**
 * The name {@code omp}, always meaning the package. Java has no syntax for that: a variable or
 * class of the same name would obscure it. But javac does not look up a name that has its symbol.
 */
final class ApiPackage extends JCIdent {
  private final JCCompilationUnit unit;
  private final Symtab symbols;

  ApiPackage(int offset, Name name, JCCompilationUnit unit, Symtab symbols) {
    super(name, null);
    this.pos = offset;
    this.unit = unit;
    this.symbols = symbols;
  }

  /** Bound at each visit, since every round of annotation processing clears it. */
  @Override
  public void accept(Visitor visitor) {
    if (unit.modle != null) {
      readFromClassPathUnlessRequired(unit.modle);
      sym = symbols.lookupPackage(unit.modle, name);
    }
    super.accept(visitor);
  }

  /** A module with only pragmas is plain Java too, and need not say {@code requires omp}. */
  private void readFromClassPathUnlessRequired(ModuleSymbol module) {
    if (!module.isUnnamed() && !module.isNoModule()) {
      module.complete();
      if (!module.visiblePackages.containsKey(name)) {
        module.visiblePackages.put(name, symbols.enterPackage(symbols.unnamedModule, name));
      }
    }
  }

  /** javac types a lambda's body on copies first. */
  @Override
  @SuppressWarnings("unchecked")
  public <R, D> R accept(TreeVisitor<R, D> visitor, D data) {
    return visitor instanceof TreeCopier
        ? (R) new ApiPackage(pos, name, unit, symbols)
        : super.accept(visitor, data);
  }
}
