package omp.agent.weave;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.jar.JarEntry;
import java.util.stream.Stream;
import net.bytebuddy.build.Plugin.Engine.Source;
import net.bytebuddy.build.Plugin.Engine.Target;
import org.jspecify.annotations.Nullable;

/** Reads and writes folders and jars of classes alike, on Byte Buddy's build engine. */
final class Archives {
  interface Reader {
    void accept(String name, byte[] content) throws IOException;
  }

  private Archives() {}

  static void read(Path archive, Predicate<String> wanted, Reader reader) throws IOException {
    try (Source.Origin origin = open(archive)) {
      for (Source.Element element : origin) {
        if (wanted.test(nameOf(element))) {
          try (InputStream in = element.getInputStream()) {
            reader.accept(nameOf(element), in.readAllBytes());
          }
        }
      }
    }
  }

  /**
   * Copies the input, with some entries replaced, to a jar or else a folder. The copy is made
   * beside the output and moved into place, so a failure leaves no file half written.
   */
  static void copy(Path input, Path output, Map<String, byte[]> replaced) throws IOException {
    boolean toJar =
        Files.isRegularFile(output)
            || (!Files.isDirectory(output)
                && output.toString().toLowerCase(Locale.ROOT).matches(".*\\.(jar|war|zip)"));
    boolean inPlace = Files.exists(output) && Files.isSameFile(input, output);
    if (inPlace && replaced.isEmpty()) {
      return;
    }
    Path parent = Files.createDirectories(output.toAbsolutePath().normalize().getParent());
    Path scratch = Files.createTempDirectory(parent, ".omp-weave");
    try {
      File staged = scratch.resolve("staged").toFile();
      write(input, toJar ? new Target.ForJarFile(staged) : new Target.ForFolder(staged), replaced);
      if (toJar) {
        Files.move(staged.toPath(), output, StandardCopyOption.ATOMIC_MOVE);
      } else {
        moveInto(
            staged.toPath(),
            Files.createDirectories(output),
            name -> !inPlace || replaced.containsKey(name));
      }
    } finally {
      try (Stream<Path> leftovers = Files.walk(scratch)) {
        leftovers.sorted(Comparator.reverseOrder()).forEach(path -> path.toFile().delete());
      }
    }
  }

  private static void write(Path input, Target target, Map<String, byte[]> replaced)
      throws IOException {
    // No manifest is passed: it is copied as any other entry is, and keeps its place and date.
    try (Source.Origin origin = open(input);
        Target.Sink sink = target.write(null)) {
      for (Source.Element element : origin) {
        String name = nameOf(element);
        if (!replaced.isEmpty() && name.matches("META-INF/[^/]*\\.SF")) {
          throw new IOException(
              input + " is signed, and weaving would break the signature. Fix: weave, then sign.");
        }
        byte[] content = replaced.get(name);
        sink.retain(new Entry(element, content));
      }
    } catch (IllegalArgumentException escapes) {
      throw new IOException(input + " has an entry that leads out of the output folder.", escapes);
    }
  }

  private static void moveInto(Path staged, Path folder, Predicate<String> wanted)
      throws IOException {
    if (!Files.exists(staged)) {
      return;
    }
    try (Stream<Path> files = Files.walk(staged)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path name = staged.relativize(file);
        if (wanted.test(name.toString().replace(File.separatorChar, '/'))) {
          Files.createDirectories(folder.resolve(name).getParent());
          Files.move(file, folder.resolve(name), StandardCopyOption.REPLACE_EXISTING);
        }
      }
    }
  }

  private static Source.Origin open(Path archive) throws IOException {
    File file = archive.toFile();
    return (file.isDirectory() ? new Source.ForFolder(file) : new Source.ForJarFile(file)).read();
  }

  private static String nameOf(Source.Element element) {
    return element.getName().replace(File.separatorChar, '/');
  }

  /** An entry with its own content or other content, which keeps its date either way. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Entry(Source.Element original, byte @Nullable [] content)
      implements Source.Element {
    @Override
    public String getName() {
      return nameOf(original);
    }

    @Override
    public InputStream getInputStream() throws IOException {
      return content == null ? original.getInputStream() : new ByteArrayInputStream(content);
    }

    @Override
    public <T> @Nullable T resolveAs(Class<T> type) {
      T resolved = original.resolveAs(type);
      if (content == null) {
        return resolved;
      }
      if (!(resolved instanceof JarEntry old)) {
        return null;
      }
      JarEntry entry = new JarEntry(old.getName());
      entry.setTime(old.getTime());
      return type.cast(entry);
    }
  }
}
