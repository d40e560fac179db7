package omp.agent.source;

import static omp.agent.source.NotLowered.USE_THE_PLUGIN;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import omp.agent.boot.ConstantPool;
import omp.agent.javac.PragmaPlugin;
import omp.agent.model.ClassFiles;
import omp.agent.pragma.Comments;
import omp.agent.pragma.PragmaParser;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;

/**
 * A source file with pragmas whose classes were compiled without the plugin. It is compiled twice:
 * plainly, to prove that it is what the classes were made from, and then with its pragmas. Either
 * all of its classes are replaced or none is, since they must agree on what they capture.
 */
public final class SourceFile {
  /** Only comments come before the declaration. */
  private static final Pattern PACKAGE =
      Pattern.compile("(?:\\s++|//.*+|/\\*(?s:.*?)\\*/)*+package\\s++([^;/]++)");

  /** A class file's major version, less this, is its Java release. */
  private static final int RELEASE_OFFSET = Opcodes.V17 - 17;

  private final File file;
  private final String text;
  private Map<String, byte[]> plain = Map.of();
  private Map<String, byte[]> lowered = Map.of();
  private @Nullable NotLowered failure;

  private SourceFile(File file, String text) {
    this.file = file;
    this.text = text;
  }

  /** The file as it is now: {@code known} itself, if that has not changed since. */
  public static SourceFile read(File file, @Nullable SourceFile known) throws IOException {
    String text = new String(Files.readAllBytes(file.toPath()), StandardCharsets.UTF_8);
    return known != null && known.text.equals(text) ? known : new SourceFile(file, text);
  }

  /**
   * The lowered form of every class of this file, by internal name; empty if the file has no pragma
   * or is not the source of this class.
   *
   * @param existing the compiled classes, this file's among them
   * @param classPath the same classes as folders and jars, first the one that holds this class
   */
  public synchronized Map<String, byte[]> lower(
      byte[] classFile, ClassFiles existing, List<File> classPath) throws NotLowered, IOException {
    String name = new ClassReader(classFile).getClassName();
    if (!isInPackageOf(name) || Comments.in(text).stream().noneMatch(PragmaParser::isPragma)) {
      return Map.of();
    }
    if (failure == null && plain.isEmpty()) {
      try {
        compile(classFile, existing, classPath);
      } catch (NotLowered e) {
        failure = e;
      }
    }
    if (failure != null) {
      throw failure;
    }
    if (lowered.containsKey(name) && !matches(classFile, plain.get(name))) {
      throw mismatch();
    }
    return lowered;
  }

  private void compile(byte[] classFile, ClassFiles existing, List<File> classPath)
      throws NotLowered, IOException {
    if (ModuleLayer.boot().findModule("jdk.compiler").isEmpty()) {
      throw new NotLowered(file, "this Java runtime has no compiler", USE_THE_PLUGIN);
    }
    List<String> options = optionsFor(classFile);
    // Under -g, javac also stores constants in their locals. A class need not show if it was given.
    boolean hasVariables = hasText(classFile, "LocalVariableTable");
    if (!compilesToExisting(hasVariables, options, existing, classPath)
        && !compilesToExisting(!hasVariables, options, existing, classPath)) {
      throw mismatch();
    }
    MemoryCompiler.Result result = MemoryCompiler.compile(file, classPath, options);
    if (!result.errors().isEmpty()) {
      throw new NotLowered(
          String.join("\n", result.errors()) + " So the pragmas in " + file + " are ignored.");
    }
    if (result.classes().values().stream().anyMatch(c -> new ConstantPool(c).isLowered())) {
      requireOwnThreadPrivates(result.classes(), classPath.get(0));
      lowered = result.classes();
    }
  }

  private boolean compilesToExisting(
      boolean variables, List<String> options, ClassFiles existing, List<File> classPath)
      throws NotLowered, IOException {
    List<String> plainly = new ArrayList<>(options);
    plainly.addAll(List.of(variables ? "-g" : "-g:none", "-XD" + PragmaPlugin.SKIP_OPTION));
    MemoryCompiler.Result result = MemoryCompiler.compile(file, classPath, plainly);
    if (!result.errors().isEmpty()) {
      String cause = "it does not compile on its own (" + result.errors().get(0) + ")";
      throw new NotLowered(file, cause, USE_THE_PLUGIN);
    }
    plain = result.classes();
    return plain.entrySet().stream()
        .allMatch(c -> matches(existing.find(c.getKey()), c.getValue()));
  }

  /** A class of another file would go on using the one shared field. */
  private void requireOwnThreadPrivates(Map<String, byte[]> classes, File home)
      throws NotLowered, IOException {
    ThreadPrivateFields fields = new ThreadPrivateFields(classes);
    if (fields.arePrivate()) {
      return;
    }
    if (home.isDirectory()) {
      try (Stream<Path> files = Files.walk(home.toPath())) {
        boolean used = false;
        for (Path other : files.filter(path -> path.toString().endsWith(".class")).toList()) {
          used |= fields.areUsedByStranger(Files.readAllBytes(other));
        }
        if (!used) {
          return;
        }
      }
    }
    throw new NotLowered(
        file,
        "other files can use its threadprivate fields",
        "compile them all with javac -J-javaagent:omp-agent.jar");
  }

  private boolean isInPackageOf(String className) {
    Matcher declared = PACKAGE.matcher(text);
    String folder =
        declared.lookingAt() ? declared.group(1).replaceAll("\\s", "").replace('.', '/') + "/" : "";
    return folder.equals(className.substring(0, className.lastIndexOf('/') + 1));
  }

  private NotLowered mismatch() {
    return new NotLowered(
        file,
        "it does not match its classes: it has been edited, or another compiler or tool made them",
        "compile it again, best with javac -J-javaagent:omp-agent.jar");
  }

  private static List<String> optionsFor(byte[] classFile) {
    ClassReader header = new ClassReader(classFile);
    String release = String.valueOf(header.readUnsignedShort(6) - RELEASE_OFFSET);
    List<String> options =
        new ArrayList<>(List.of("-proc:none", "-source", release, "-target", release));
    if (header.readUnsignedShort(4) == Opcodes.V_PREVIEW >>> 16) {
      options.add("--enable-preview");
    }
    if (hasText(classFile, "MethodParameters")) {
      options.add("-parameters");
    }
    return options;
  }

  private static boolean hasText(byte[] classFile, String text) {
    return new String(classFile, StandardCharsets.ISO_8859_1).contains(text);
  }

  private static boolean matches(byte @Nullable [] one, byte @Nullable [] other) {
    return one != null
        && other != null
        && Arrays.equals(Fingerprint.of(one), Fingerprint.of(other));
  }
}
