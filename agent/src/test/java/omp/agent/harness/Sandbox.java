package omp.agent.harness;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A user's folder: sources go in, and the tools of the JDK under test run there. */
public record Sandbox(Path folder) {
  /** Writes a file, and the folders above it. */
  public Sandbox write(String name, String text) {
    try {
      Path file = folder.resolve(name);
      Files.createDirectories(file.getParent());
      Files.writeString(file, text);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String read(String name) {
    try {
      return Files.readString(folder.resolve(name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Copies a test resource, such as {@code /programs/Pi.java}, in under its last name. */
  public Sandbox copy(String resource) {
    try (InputStream in = Sandbox.class.getResourceAsStream(resource)) {
      Files.createDirectories(folder);
      Files.copy(
          Objects.requireNonNull(in, resource), folder.resolve(Path.of(resource).getFileName()));
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A sandbox in a folder of this one. */
  public Sandbox child(String name) {
    return new Sandbox(folder.resolve(name));
  }

  /** Any program. */
  public Command command(String... words) {
    return command(List.of(), words);
  }

  /** {@code java} with just these arguments. */
  public Command java(String... arguments) {
    return command(List.of(Jdk.tool("java")), arguments);
  }

  /** {@code javac} with just these arguments, tuned for a short run. */
  public Command javac(String... arguments) {
    return command(
        List.of(Jdk.tool("javac"), "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"), arguments);
  }

  /** Compiles into {@code out}, with pragmas lowered. */
  public Command compile(String... arguments) {
    var flags = List.of("-J" + Product.agent(), "-cp", Product.jar().toString(), "-d", "out");
    return javac(concat(flags, arguments).toArray(String[]::new));
  }

  /** Runs a class from {@code out} under the agent. JVM flags may precede the class's name. */
  public Command launch(String... arguments) {
    return command(List.of(Jdk.tool("java"), Product.agent(), "-cp", "out"), arguments);
  }

  /** {@code java -jar omp-agent.jar}. */
  public Command cli(String... arguments) {
    return command(List.of(Jdk.tool("java"), "-jar", Product.jar().toString()), arguments);
  }

  /** Joins folders and jars into a class path. */
  public static String classPath(Object... entries) {
    return Stream.of(entries).map(Object::toString).collect(Collectors.joining(File.pathSeparator));
  }

  /** The jar or folder on the tests' own class path that holds this class. */
  public static Path locationOf(Class<?> type) {
    try {
      return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalArgumentException(e);
    }
  }

  private Command command(List<String> start, String... rest) {
    return new Command(folder, concat(start, rest));
  }

  private static List<String> concat(List<String> start, String... rest) {
    return Stream.concat(start.stream(), Stream.of(rest)).toList();
  }
}
