package omp.agent.weave;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import omp.agent.boot.ConstantPool;
import omp.agent.boot.Locations;
import omp.agent.boot.PrivateLoader;
import omp.agent.boot.SourceFinder;
import omp.agent.model.LoaderClassFiles;
import omp.agent.model.Refusal;
import omp.agent.rewrite.Rewriter;
import omp.agent.rewrite.Rewritten;
import omp.agent.source.NotLowered;
import org.objectweb.asm.ClassReader;

/**
 * Weaves the classes of a folder or jar in memory. Nothing is written until all of them are done.
 */
public final class AheadOfTime {
  private final Map<String, byte[]> woven = new HashMap<>();
  private final List<String> report = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private final Path input;
  private boolean sawMarkers;

  private AheadOfTime(Path input) {
    this.input = input;
  }

  /**
   * Reads and weaves the input.
   *
   * @param classPath folders and jars with the other classes that the input uses
   * @param sources source folders besides the conventional ones, for classes from plain javac
   * @throws IOException with a message for the user
   */
  public static AheadOfTime weave(Path input, List<File> classPath, List<File> sources)
      throws IOException {
    List<URL> urls = new ArrayList<>(List.of(input.toUri().toURL()));
    for (File entry : classPath) {
      urls.add(entry.toURI().toURL());
    }
    AheadOfTime result = new AheadOfTime(input);
    SourceFinder finder = new SourceFinder(input.toAbsolutePath().normalize().toFile(), sources);
    try (var classes =
        new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      Archives.read(
          input,
          name -> name.endsWith(".class") && !name.contains(PrivateLoader.FOLDER),
          (name, bytes) -> result.weave(name, bytes, finder, classes));
    }
    return result;
  }

  /** A line for each construct. */
  public List<String> report() {
    return report;
  }

  /** What stays on one thread, with cause and fix. */
  public List<String> warnings() {
    return warnings.stream().distinct().toList();
  }

  /** False if no class has a construct, woven or not. */
  public boolean sawMarkers() {
    return sawMarkers || !woven.isEmpty();
  }

  /** Writes the input with its woven classes. The output may be the input itself. */
  public void writeTo(Path output) throws IOException {
    Archives.copy(input, output, woven);
  }

  private void weave(String entry, byte[] classFile, SourceFinder finder, ClassLoader classes)
      throws IOException {
    ConstantPool pool = new ConstantPool(classFile);
    sawMarkers |= pool.isMarked();
    String name = entry.substring(0, entry.length() - ".class".length());
    File source = pool.isLowered() ? null : finder.withPragmas(name, pool);
    if (source == null && !pool.isMarked()) {
      return;
    }
    try {
      if (Locations.isOwnClass(new ClassReader(classFile).getClassName())) {
        return;
      }
      Rewritten result =
          source == null
              ? Rewriter.rewrite(classFile, new LoaderClassFiles(classes), false)
              : FromSource.rewrite(classFile, source, input.toFile(), classes, false);
      report.addAll(result.report());
      result.refusals().stream().map(Refusal::message).forEach(warnings::add);
      if (result.classFile() != null) {
        woven.put(entry, result.classFile());
      }
    } catch (NotLowered e) {
      warnings.add(String.valueOf(e.getMessage()));
    } catch (RuntimeException e) {
      throw new IOException("cannot weave " + entry + " (" + e + "). Fix: compile it again.", e);
    }
  }
}
