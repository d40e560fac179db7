package omp.agent.users;

import static omp.agent.harness.Product.agent;
import static omp.agent.harness.Sandbox.classPath;
import static omp.agent.harness.Sandbox.locationOf;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.Stream;
import net.bytebuddy.build.Plugin;
import omp.Omp;
import omp.agent.harness.Command;
import omp.agent.harness.Outcome;
import omp.agent.harness.Product;
import omp.internal.link.Lowered;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/** Weaving ahead of time, for a JVM with no agent. */
class WeaveIT extends User {
  @Test
  void aWovenFolderNeedsOnlyTheRuntimeAndToleratesTheAgent() throws IOException {
    compiled("Sum.java");
    box.write("out/notes/data.txt", "kept");
    box.cli("weave", "out", "woven").run().silent();
    assertEquals("kept", box.read("woven/notes/data.txt"));
    assertParallel(box.java("-cp", classPath("woven", locationOf(Omp.class)), "Sum")).silent();
    assertParallel(box.java(agent("strict"), "-cp", "woven", "Sum")).silent();

    box.cli("weave", "woven", "again").run().silent();
    assertArrayEquals(bytes("woven/Sum.class"), bytes("again/Sum.class"));
  }

  @Test
  void aJarKeepsItsManifestAndWeavingIsRepeatable() throws IOException {
    compiled("Sum.java");
    Files.copy(Product.jar(), path("omp-agent.jar"));
    pack("out", "app.jar", "Main-Class: Sum", "Class-Path: omp-agent.jar");
    box.cli("weave", "app.jar", "woven.jar").run().silent();
    assertParallel(box.java("-jar", "woven.jar")).silent();
    for (int round = 0; round < 2; round++) {
      box.cli("weave", "app.jar", "app.jar").run().silent();
      assertArrayEquals(bytes("woven.jar"), bytes("app.jar"));
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void theJarOnTheClassPathBringsTheNativeFeatures() {
    compiled("Pinned.java");
    box.cli("weave", "out", "out").run().silent();
    woven("out", "Pinned").threads(2).env("OMP_PLACES", "threads").run().printed("2 pinned");
  }

  @Test
  void classesOfPlainJavacAreWovenFromTheirSource() {
    box.child("code")
        .copy("/users/Nested.java")
        .javac("-d", "../out", "Nested.java")
        .run()
        .silent();
    assertOneWarning(box.cli("weave", "out", "woven").run().succeeded(), "--sources");
    box.cli("weave", "--report", "--sources", "code", "out", "woven").run().said("Nested.java:");
    assertParallel(woven("woven", "Nested")).silent();
  }

  @Test
  void aRefusalWarnsAndUnderStrictNothingIsWritten() {
    compiled("Sum.java", "Refused.java");
    box.cli("weave", "--strict", "out", "woven").run().failed().said("Error: Refused.java:5");
    assertFalse(Files.exists(path("woven")));
    assertOneWarning(box.cli("weave", "out", "woven").run().succeeded(), "Refused.java:5");
    woven("woven", "Refused").threads(3).run().printed("10123");
  }

  @Test
  void aFailureLeavesTheInputWhole() throws IOException {
    compiled("Sum.java");
    byte[] sound = bytes("out/Sum.class");
    Files.write(path("out/Truncated.class"), Arrays.copyOf(sound, sound.length - 200));
    pack("out", "app.jar");
    byte[] jar = bytes("app.jar");
    box.cli("weave", "out", "out").run().failed().said("Truncated.class", "Fix:");
    box.cli("weave", "app.jar", "app.jar").run().failed().said("Truncated.class", "Fix:");
    assertArrayEquals(sound, bytes("out/Sum.class"));
    assertArrayEquals(jar, bytes("app.jar"));
  }

  @Test
  void aSignedJarIsRefused() {
    compiled("Sum.java");
    box.write("out/META-INF/KEY.SF", "Signature-Version: 1.0\n");
    pack("out", "app.jar");
    box.cli("weave", "app.jar", "woven.jar").run().failed().said("weave, then sign");
    assertFalse(Files.exists(path("woven.jar")));
  }

  @Test
  void aLoweredClassOfANewerFormatIsRefusedClearly() throws IOException {
    compiled("Sum.java");
    changeSum(type -> type.invisibleAnnotations.get(0).values.set(1, Lowered.FORMAT + 1));
    assertSerialWithWarning(box.launch("Sum"), "format", "omp-agent");
    box.cli("weave", "--strict", "out", "woven").run().failed().said("format");
  }

  @Test
  void aWovenClassOfANewerFormatFailsClearly() throws IOException {
    compiled("Sum.java");
    box.cli("weave", "out", "out").run().silent();
    changeSum(
        type ->
            type.methods.stream()
                .flatMap(method -> Stream.of(method.instructions.toArray()))
                .forEach(
                    instruction -> {
                      if (instruction instanceof InvokeDynamicInsnNode link
                          && link.bsm.getOwner().startsWith("omp/")) {
                        link.bsmArgs[0] =
                            link.bsmArgs[0]
                                .toString()
                                .replaceFirst("\\d+", "" + (Lowered.FORMAT + 1));
                      }
                    }));
    woven("out", "Sum").run().failed().said("Sum.java:9", "woven to format", "upgrade omp-agent");
  }

  @Test
  void theByteBuddyPluginWeavesAndFailsOnARefusal() {
    compiled("Sum.java");
    byteBuddy("out", "woven").succeeded();
    assertParallel(woven("woven", "Sum")).silent();
    compiled("Refused.java");
    byteBuddy("out", "refused").failed().said("Refused.java:5");
  }

  @Test
  void helpAndVersion() {
    assertTrue(box.cli("--help").run().silent().out().contains("weave [OPTIONS] IN OUT"));
    String version = box.cli("--version").run().silent().out();
    assertTrue(version.matches("omp-agent \\d\\S+ \\(class format \\d+\\)\n"), version);
  }

  @ParameterizedTest
  @CsvSource({
    "waeve . out, unknown command",
    "weave ., an input and an output",
    "weave --fast . out, unknown option",
    "weave missing out, missing does not exist",
    "weave . out, inside the input",
    "weave notes.jar out, notes.jar is not a sound jar",
  })
  void misuseGetsOneLine(String arguments, String message) {
    box.write("notes.jar", "text");
    Outcome outcome = box.cli(arguments.split(" ")).run().failed().said(message);
    assertEquals(1, outcome.err().lines().count(), outcome::toString);
  }

  private Outcome byteBuddy(String input, String output) {
    String path = classPath(locationOf(Plugin.class), JAR);
    String engine = Plugin.Engine.Default.class.getName();
    return box.java("-cp", path, engine, input, output, "omp.agent.boot.ByteBuddyPlugin").run();
  }

  private Command woven(String folder, String main) {
    return box.java("-cp", classPath(folder, JAR), main);
  }

  private byte[] bytes(String file) throws IOException {
    return Files.readAllBytes(path(file));
  }

  private void changeSum(Consumer<ClassNode> change) throws IOException {
    ClassNode type = new ClassNode();
    new ClassReader(bytes("out/Sum.class")).accept(type, 0);
    change.accept(type);
    ClassWriter writer = new ClassWriter(0);
    type.accept(writer);
    Files.write(path("out/Sum.class"), writer.toByteArray());
  }
}
