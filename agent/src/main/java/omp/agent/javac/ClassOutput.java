package omp.agent.javac;

import com.sun.tools.javac.code.Symbol.ClassSymbol;
import com.sun.tools.javac.code.Symtab;
import com.sun.tools.javac.jvm.ClassWriter;
import com.sun.tools.javac.jvm.Gen;
import com.sun.tools.javac.util.Context;
import com.sun.tools.javac.util.Names;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.ForwardingJavaFileObject;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import omp.agent.model.ClassFiles;
import omp.agent.model.LoaderClassFiles;
import org.jspecify.annotations.Nullable;

/** Stands between javac's class writer and its files, to keep and to stamp what it writes. */
final class ClassOutput implements ClassFiles {
  /** A class as javac made it. That of a lowered file has lines and variable names. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Written(@Nullable Unit unit, JavaFileObject file, byte[] bytes) {}

  private final Context context;
  private final Map<String, Written> written = new LinkedHashMap<>();

  private boolean installed;
  private boolean userWantsLines;
  private boolean userWantsVariables;
  private @Nullable Unit unit;
  private boolean stamp;

  ClassOutput(Context context) {
    this.context = context;
  }

  /** Prepares for the next class: of which unit with pragmas it is, and whether to stamp it. */
  void expect(@Nullable Unit unit, boolean stamp) {
    Gen generator = Gen.instance(context);
    if (!installed) {
      installed = true;
      userWantsLines = Internals.get(generator, Gen.class, "lineDebugInfo", Boolean.class);
      userWantsVariables = Internals.get(generator, Gen.class, "varDebugInfo", Boolean.class);
      ClassWriter writer = ClassWriter.instance(context);
      var files = Internals.get(writer, ClassWriter.class, "fileManager", JavaFileManager.class);
      Internals.set(writer, ClassWriter.class, "fileManager", new Tee(files));
    }
    this.unit = unit;
    this.stamp = stamp;
    // The rewriter's messages name lines and variables.
    Internals.set(generator, Gen.class, "lineDebugInfo", userWantsLines || unit != null);
    Internals.set(generator, Gen.class, "varDebugInfo", userWantsVariables || unit != null);
  }

  List<byte[]> classesOf(Unit unit) {
    return written.values().stream()
        .filter(w -> unit.equals(w.unit()))
        .map(Written::bytes)
        .toList();
  }

  void delete(Unit unit) {
    written.values().stream().filter(w -> unit.equals(w.unit())).forEach(w -> w.file().delete());
  }

  @Override
  public byte @Nullable [] find(String internalName) {
    String name = internalName.replace('/', '.');
    Written own = written.get(name);
    if (own != null) {
      return own.bytes();
    }
    var symbols =
        Symtab.instance(context).getClassesForName(Names.instance(context).fromString(name));
    for (ClassSymbol symbol : symbols) {
      if (symbol.classfile != null && symbol.classfile.getKind() == JavaFileObject.Kind.CLASS) {
        try (InputStream in = symbol.classfile.openInputStream()) {
          return in.readAllBytes();
        } catch (IOException unreadable) {
          return null;
        }
      }
    }
    return new LoaderClassFiles(ClassLoader.getPlatformClassLoader()).find(internalName);
  }

  @Override
  public boolean showsPragmas(String internalName) {
    return written.containsKey(internalName.replace('/', '.'));
  }

  private void write(String className, JavaFileObject file, byte[] bytes) throws IOException {
    written.put(className, new Written(unit, file, bytes));
    if (unit == null || unit.mistakes.isEmpty()) {
      try (OutputStream out = file.openOutputStream()) {
        out.write(stamp ? LoweredStamp.apply(bytes, userWantsLines || userWantsVariables) : bytes);
      }
    }
  }

  private final class Tee extends ForwardingJavaFileManager<JavaFileManager> {
    Tee(JavaFileManager files) {
      super(files);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
        Location location, String className, JavaFileObject.Kind kind, FileObject sibling)
        throws IOException {
      JavaFileObject file = super.getJavaFileForOutput(location, className, kind, sibling);
      return new ForwardingJavaFileObject<>(file) {
        @Override
        public OutputStream openOutputStream() {
          return new ByteArrayOutputStream() {
            @Override
            public void close() throws IOException {
              // javac also closes the stream, still empty, when it gives up on the class.
              if (size() > 0) {
                ClassOutput.this.write(className, file, toByteArray());
              }
            }
          };
        }
      };
    }
  }
}
