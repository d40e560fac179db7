package omp.agent.source;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compiles one source file against classes that exist, and writes nothing. */
final class MemoryCompiler {
  /** The classes by internal name, or else each error as {@code File.java:line: text}. */
  record Result(Map<String, byte[]> classes, List<String> errors) {}

  private MemoryCompiler() {}

  static Result compile(File source, List<File> classPath, List<String> options)
      throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    Map<String, byte[]> classes = new TreeMap<>();
    try (StandardJavaFileManager files =
        javac.getStandardFileManager(diagnostics, Locale.ROOT, StandardCharsets.UTF_8)) {
      files.setLocation(StandardLocation.CLASS_PATH, classPath);
      // Neither other sources nor the application's own compiler plugins take part.
      files.setLocation(StandardLocation.SOURCE_PATH, List.of());
      files.setLocation(StandardLocation.ANNOTATION_PROCESSOR_PATH, List.of());
      var units = files.getJavaFileObjects(source);
      JavaFileManager output = new Output(files, classes);
      javac.getTask(Writer.nullWriter(), output, diagnostics, options, null, units).call();
    }
    List<String> errors =
        diagnostics.getDiagnostics().stream()
            .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
            .map(error -> describe(error, source))
            .toList();
    return new Result(errors.isEmpty() ? classes : Map.of(), errors);
  }

  private static String describe(Diagnostic<?> error, File source) {
    String text = error.getMessage(Locale.ROOT).replaceAll("\\s+", " ");
    return source.getName() + ":" + error.getLineNumber() + ": " + text;
  }

  private static final class Output extends ForwardingJavaFileManager<JavaFileManager> {
    private final Map<String, byte[]> classes;

    Output(JavaFileManager files, Map<String, byte[]> classes) {
      super(files);
      this.classes = classes;
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
        Location location, String className, JavaFileObject.Kind kind, FileObject sibling) {
      return new SimpleJavaFileObject(URI.create("memory:/class"), kind) {
        @Override
        public OutputStream openOutputStream() {
          return new ByteArrayOutputStream() {
            @Override
            public void close() {
              classes.put(className.replace('.', '/'), toByteArray());
            }
          };
        }
      };
    }
  }
}
