package omp.agent.users;

import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import omp.agent.harness.Outcome;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/** A class with no markers is never parsed, so its version is a matter for the JVM alone. */
class NewerClassIT extends User {
  private static final int UNKNOWN_VERSION = 200;

  @Test
  void theAgentHasNothingToSayAboutAnUnknownVersion() throws IOException {
    var writer = new ClassWriter(0);
    writer.visit(UNKNOWN_VERSION, Opcodes.ACC_PUBLIC, "Newer", null, "java/lang/Object", null);
    Files.write(
        Files.createDirectories(box.folder().resolve("out")).resolve("Newer.class"),
        writer.toByteArray());
    Outcome outcome = box.launch("Newer").run().said("UnsupportedClassVersionError");
    assertFalse(outcome.err().contains("OMP:"), outcome::toString);
  }
}
