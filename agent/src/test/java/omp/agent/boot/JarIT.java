package omp.agent.boot;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.zip.ZipInputStream;
import omp.agent.harness.Product;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the jar holds, and what of it an application can see. */
class JarIT {
  @AutoClose private final JarFile jar = new JarFile(Product.jar().toFile());

  JarIT() throws IOException {}

  @Test
  void theApplicationSeesOnlyTheRuntimeAndBoot() {
    String visible = "omp/([^/]+|(tool|debug|internal|agent/boot)/.*)";
    assertEquals(
        List.of(
            "META-INF/LICENSE",
            "META-INF/MANIFEST.MF",
            "META-INF/NOTICE",
            "META-INF/services/com.sun.source.util.Plugin",
            "META-INF/services/omp.internal.spi.LibraryLoader"),
        files().stream()
            .filter(name -> !name.matches(visible + "|META-INF/(omp|maven)/.*"))
            .sorted()
            .toList());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "org/objectweb/asm/tree/analysis/Analyzer",
        "com/sun/jna/Native",
        "omp/platform/linux/LinuxPlatform",
        "omp/agent/rewrite/Rewriter"
      })
  void librariesAreHiddenInside(String name) {
    assertNotNull(jar.getEntry(PrivateLoader.FOLDER + name + ".class"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"byte-buddy", "log4j-api", "log4j-core"})
  void everyEntryOfANestedLibraryCanBeRead(String name) throws IOException {
    JarEntry library = jar.getJarEntry(PrivateLoader.FOLDER + "lib/" + name + ".jar");
    byte[] bytes = jar.getInputStream(library).readAllBytes();
    NestedJar nested = new NestedJar(bytes);
    try (var entries = new ZipInputStream(new ByteArrayInputStream(bytes))) {
      for (var entry = entries.getNextEntry(); entry != null; entry = entries.getNextEntry()) {
        assertArrayEquals(entries.readAllBytes(), nested.read(entry.getName()));
      }
    }
    assertNull(nested.read("missing"));
  }

  @Test
  void thePreloaderNamesClassesOfTheJar() {
    List<String> files = files();
    for (String row : Preloader.CLASSES) {
      String[] words = row.replace('.', '/').split(" ", -1);
      for (int i = 1; i < words.length; i++) {
        String file = words[0] + "/" + words[i] + ".class";
        assertTrue(files.contains(file) || files.contains(PrivateLoader.FOLDER + file), file);
      }
    }
  }

  @Test
  void nothingOfTheBuildIsBundled() {
    String stray = ".*(junit|archunit|jspecify|slf4j/|eclipse/jdt|module-info.class).*";
    assertEquals(List.of(), files().stream().filter(name -> name.matches(stray)).toList());
  }

  @Test
  void theManifestNamesClassesOfTheJar() throws IOException {
    for (String key : List.of("Main-Class", "Premain-Class", "Agent-Class")) {
      String name = jar.getManifest().getMainAttributes().getValue(key);
      assertTrue(files().contains(name.replace('.', '/') + ".class"), name);
    }
  }

  private List<String> files() {
    return jar.stream().filter(entry -> !entry.isDirectory()).map(JarEntry::getName).toList();
  }
}
