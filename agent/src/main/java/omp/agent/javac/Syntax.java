package omp.agent.javac;

import com.sun.tools.javac.code.Symtab;
import com.sun.tools.javac.parser.JavacParser;
import com.sun.tools.javac.parser.ParserFactory;
import com.sun.tools.javac.parser.Tokens.TokenKind;
import com.sun.tools.javac.tree.JCTree.JCBlock;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import com.sun.tools.javac.tree.JCTree.JCExpression;
import com.sun.tools.javac.tree.JCTree.JCMethodInvocation;
import com.sun.tools.javac.tree.JCTree.JCStatement;
import com.sun.tools.javac.tree.JCTree.JCVariableDecl;
import com.sun.tools.javac.tree.TreeMaker;
import com.sun.tools.javac.util.Context;
import com.sun.tools.javac.util.JCDiagnostic;
import com.sun.tools.javac.util.Log;
import com.sun.tools.javac.util.Name;
import com.sun.tools.javac.util.Names;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import omp.agent.pragma.PragmaException;
import omp.agent.pragma.Text;

/** Makes trees, and parses the Java inside a pragma so that it keeps its place in the file. */
final class Syntax {
  private final JCCompilationUnit unit;
  private final Context context;

  Syntax(JCCompilationUnit unit, Context context) {
    this.unit = unit;
    this.context = context;
  }

  static <T> com.sun.tools.javac.util.List<T> list(Collection<? extends T> items) {
    return com.sun.tools.javac.util.List.from(items);
  }

  static <T> com.sun.tools.javac.util.List<T> none() {
    return com.sun.tools.javac.util.List.nil();
  }

  TreeMaker at(int offset) {
    return TreeMaker.instance(context).at(offset);
  }

  Name name(String text) {
    return Names.instance(context).fromString(text);
  }

  /** A simple or qualified name. */
  JCExpression dotted(int offset, String name) {
    int dot = name.lastIndexOf('.');
    if (dot < 0) {
      return at(offset).Ident(name(name));
    }
    JCExpression owner = dotted(offset, name.substring(0, dot));
    return at(offset).Select(owner, name(name.substring(dot + 1)));
  }

  /** A class of package {@code omp}. */
  JCExpression apiType(int offset, String type) {
    JCExpression api = new ApiPackage(offset, name("omp"), unit, Symtab.instance(context));
    return at(offset).Select(api, name(type));
  }

  JCExpression apiMember(int offset, String type, String member) {
    return at(offset).Select(apiType(offset, type), name(member));
  }

  JCMethodInvocation call(int offset, JCExpression method, List<JCExpression> arguments) {
    return at(offset).Apply(none(), method, list(arguments));
  }

  JCVariableDecl variable(int offset, JCExpression type, String name, JCExpression value) {
    return at(offset).VarDef(at(offset).Modifiers(0), name(name), type, value);
  }

  JCBlock block(int offset, List<JCStatement> statements) {
    return at(offset).Block(0, list(statements));
  }

  JCExpression expression(Text text) throws PragmaException {
    return parse(text, "expression", JavacParser::parseExpression);
  }

  /** An expression, or the braces of an array initialiser. */
  JCExpression initialiser(Text text) throws PragmaException {
    return parse(text, "expression", JavacParser::variableInitializer);
  }

  JCExpression type(Text text) throws PragmaException {
    return parse(text, "type", JavacParser::parseType);
  }

  private JCExpression parse(Text text, String what, Function<JavacParser, JCExpression> rule)
      throws PragmaException {
    Log log = Log.instance(context);
    Log.DiagnosticHandler handler = deferDiagnostics(log);
    try {
      String placed = " ".repeat(text.offset()) + text.value();
      JavacParser parser = ParserFactory.instance(context).newParser(placed, false, false, false);
      JCExpression tree = rule.apply(parser);
      for (Object deferred : deferredBy(handler)) {
        JCDiagnostic diagnostic = (JCDiagnostic) deferred;
        if (diagnostic.getType() == JCDiagnostic.DiagnosticType.ERROR) {
          throw notJava(text, what, diagnostic.getMessage(Locale.ROOT));
        }
      }
      if (parser.token().kind != TokenKind.EOF) {
        throw notJava(text, what, "unexpected '" + placed.substring(parser.token().pos) + "'");
      }
      return tree;
    } finally {
      log.popDiagnosticHandler(handler);
    }
  }

  private static PragmaException notJava(Text text, String what, String detail) {
    String reason = detail.replace("reached end of file while parsing", "it ends too early");
    return new PragmaException(
        text.offset(),
        "'" + text + "' is not a Java " + what + ": " + reason,
        "write one " + what + ", as it would stand in the code");
  }

  // By reflection: the handler is a static class in JDK 17 and an inner class in 25, and the type
  // of its collection differs.
  private static Log.DiagnosticHandler deferDiagnostics(Log log) {
    try {
      return Log.DeferredDiagnosticHandler.class.getConstructor(Log.class).newInstance(log);
    } catch (ReflectiveOperationException e) {
      throw Internals.unsupported(e);
    }
  }

  private static Collection<?> deferredBy(Log.DiagnosticHandler handler) {
    try {
      return (Collection<?>) handler.getClass().getMethod("getDiagnostics").invoke(handler);
    } catch (ReflectiveOperationException e) {
      throw Internals.unsupported(e);
    }
  }
}
