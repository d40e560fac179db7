package omp.agent.weave;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.stream.Stream;
import omp.agent.boot.Locations;
import omp.agent.model.ClassFiles;
import omp.agent.model.LoaderClassFiles;
import omp.agent.rewrite.Rewriter;
import omp.agent.rewrite.Rewritten;
import omp.agent.source.NotLowered;
import omp.agent.source.SourceFile;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/** Weaves a class that plain javac compiled, by way of its source file. */
final class FromSource {
  /** Guarded by itself. The values hold no reference to a loader. */
  private static final Map<ClassLoader, Map<File, SourceFile>> KNOWN = new WeakHashMap<>();

  private FromSource() {}

  static Rewritten rewrite(
      byte[] classFile, File source, @Nullable File home, ClassLoader loader, boolean strict)
      throws NotLowered {
    ClassFiles existing = new LoaderClassFiles(loader);
    Map<String, byte[]> lowered;
    try {
      lowered = read(source, loader).lower(classFile, existing, classPath(home, loader));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    byte[] replacement = lowered.get(new ClassReader(classFile).getClassName());
    if (replacement == null) {
      return Rewriter.rewrite(classFile, existing, strict);
    }
    ClassFiles classes =
        new ClassFiles() {
          @Override
          public byte @Nullable [] find(String name) {
            return lowered.containsKey(name) ? lowered.get(name) : existing.find(name);
          }

          @Override
          public boolean showsPragmas(String name) {
            return lowered.containsKey(name);
          }
        };
    Rewritten result = Rewriter.rewrite(replacement, classes, strict);
    byte[] woven = Objects.requireNonNullElse(result.classFile(), replacement);
    return new Rewritten(woven, result.refusals(), result.report());
  }

  private static SourceFile read(File source, ClassLoader loader) throws IOException {
    synchronized (KNOWN) {
      Map<File, SourceFile> files = KNOWN.computeIfAbsent(loader, unused -> new HashMap<>());
      SourceFile file = SourceFile.read(source, files.get(source));
      files.put(source, file);
      return file;
    }
  }

  /** As much of what the loader sees as can be named by files. */
  private static List<File> classPath(@Nullable File home, ClassLoader loader) {
    List<@Nullable File> path = new ArrayList<>();
    path.add(home);
    for (ClassLoader next = loader; next != null; next = next.getParent()) {
      if (next instanceof URLClassLoader urls) {
        Stream.of(urls.getURLs()).map(Locations::toFile).forEach(path::add);
      }
    }
    Stream.of(System.getProperty("java.class.path", "").split(File.pathSeparator))
        .map(File::new)
        .forEach(path::add);
    ModuleLayer.boot().configuration().modules().stream()
        .flatMap(module -> module.reference().location().stream())
        .filter(location -> location.getScheme().equals("file"))
        .map(File::new)
        .forEach(path::add);
    path.add(Locations.ofAgent());
    return path.stream().filter(Objects::nonNull).distinct().toList();
  }
}
