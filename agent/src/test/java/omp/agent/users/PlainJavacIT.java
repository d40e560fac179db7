package omp.agent.users;

import static omp.agent.harness.Product.agent;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import omp.agent.harness.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Classes that javac compiled without the plugin get their pragmas from their source. */
class PlainJavacIT extends User {
  @ParameterizedTest
  @CsvSource({"Nested, -g", "Nested, -g:none", "Nested, -parameters", "Sum, --release=11"})
  void sourceBesideTheClass(String program, String flag) {
    box.javac(flag, given(program + ".java")[0]).run().silent();
    assertParallel(box.java(agent(), program)).silent();
  }

  @ParameterizedTest
  @CsvSource({
    "src/main/java, target/classes",
    "src/test/java, build/classes/java/test",
    "src, bin"
  })
  void sourceInAConventionalFolder(String sources, String classes) {
    String file = "project/" + sources + "/app/Sum.java";
    box.write(file, "package app;" + box.child("draft").copy("/users/Sum.java").read("Sum.java"));
    box.javac("-d", "project/" + classes, file).run().silent();
    assertParallel(box.java(agent(), "-cp", "project/" + classes, "app.Sum")).silent();
  }

  @Test
  void aGuardThatIsStillAPragmaInAnotherFileIsNotMissed() {
    box.write("Tally.java", "class Tally { int n; void add() {\n//#omp atomic\nn++; } }");
    given("Sum.java");
    edit("Sum.java", "sum += i", "TALLY.add(); sum += i");
    edit("Sum.java", "class Sum {", "class Sum { static final Tally TALLY = new Tally();");
    box.javac("Sum.java", "Tally.java").run().silent();
    assertParallel(box.java(agent(), "Sum")).silent();
  }

  @Test
  void aCommentThatLooksLikeAPackageIsNone() {
    given("Sum.java");
    box.write(
        "Sum.java",
        "// a line\r\n".repeat(5_000) + "/* This\npackage adds; up. */" + box.read("Sum.java"));
    box.javac("Sum.java").run().silent();
    assertParallel(box.java(agent(), "Sum")).silent();
  }

  @Test
  void sourceNamedByTheOptionServesAJarToo() {
    box.child("far away").copy("/users/Sum.java").javac("-d", "../out", "Sum.java").run().silent();
    pack("out", "app.jar", "Main-Class: Sum");
    assertParallel(box.java(agent("sources=far away"), "-jar", "app.jar")).silent();
  }

  @Test
  void anEditedSourceLeavesAllItsClassesUnchangedWithOneWarning() {
    box.javac(given("Nested.java")).run().silent();
    edit("Nested.java", "sum += i", "sum += 2 * i");
    assertSerialWithWarning(
        box.java(agent(), "Nested"), "Nested.java", "does not match", "Fix: compile it again");
    box.java(agent("strict"), "Nested").run().failed().said("IllegalStateException");
  }

  @Test
  void aMistakeInAPragmaIsReportedAtItsLine() {
    given("Sum.java");
    edit("Sum.java", "reduction", "reducton");
    box.javac("Sum.java").run().silent();
    assertSerialWithWarning(box.java(agent(), "Sum"), "Sum.java:12", "did you mean 'reduction'?");
  }

  @Test
  void aClassWithNoPragmaLoadsNoLibraryAndNoCompiler() {
    given("Sum.java");
    box.write("Sum.java", box.read("Sum.java").replaceAll("//#omp.*", "// compute"));
    box.javac("Sum.java").run().silent();
    Outcome outcome = box.java(agent(), "-verbose:class", "Sum").run().silent();
    assertTrue(outcome.out().contains(SERIAL) && outcome.out().contains("omp.agent.boot.Agent"));
    assertFalse(outcome.out().matches("(?s).*(PrivateLoader| org\\.objectweb|tools\\.javac).*"));
  }

  @Test
  void theSourceFolderIsLeftAsItWas() {
    box.javac("-d", "out", given("Sum.java")[0]).run().silent();
    assertParallel(box.launch("Sum")).silent();
    assertEquals(2, box.folder().toFile().list().length);
    assertEquals(1, path("out").toFile().list().length);
  }
}
