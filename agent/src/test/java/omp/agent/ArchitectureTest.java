package omp.agent;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.stream.Stream;
import omp.agent.harness.Sandbox;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Dependencies point one way, and each library has its place. */
class ArchitectureTest {
  private static final String TESTS =
      Sandbox.locationOf(ArchitectureTest.class).toUri().getRawPath();
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(location -> !location.contains(TESTS))
          .importPackages("omp");

  @ParameterizedTest
  @CsvSource({
    "model, ''",
    "flow, ''",
    "pragma, model",
    "scan, flow model",
    "sharing, scan flow model",
    "simd, boot",
    "rewrite, sharing scan flow model simd",
    "javac, pragma model rewrite boot",
    "source, javac pragma model boot",
    "weave, source rewrite model boot",
    "cli, weave boot",
    "log, ''",
    "boot, ''",
  })
  void aPackageOfTheAgentUsesOnlyThese(String name, String allowed) {
    assertUsesOnly("omp.agent.", name, allowed);
  }

  /** Of the runtime's packages, those on the path of a region. */
  @ParameterizedTest
  @CsvSource({
    "spi, ''",
    "config, spi",
    "sync, config spi",
    "place, config spi",
    "team, sync config spi place hook",
    "reduce, team sync config spi",
    "task, reduce team sync config spi hook",
    "loop, task reduce team sync config spi hook",
  })
  void aPackageOfTheRuntimeUsesOnlyThese(String name, String allowed) {
    assertUsesOnly("omp.internal.", name, allowed);
  }

  @Test
  void theRuntimeNeedsOnlyTheJdk() {
    classes()
        .that()
        .resideOutsideOfPackages("omp.agent..", "omp.platform..")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            "java..",
            "javax..",
            "jdk..",
            "com.sun.management..",
            "org.jspecify..",
            "omp",
            "omp.tool",
            "omp.debug",
            "omp.internal..",
            "")
        .check(PRODUCT);
  }

  @ParameterizedTest
  @CsvSource({
    "com.sun.tools.javac.., omp.agent.javac",
    "com.sun.jna.., omp.platform..",
    "org.apache.logging.., omp.agent.log",
    "net.bytebuddy.., omp.agent.scan omp.agent.weave omp.agent.boot",
  })
  void aLibraryIsUsedOnlyHere(String library, String users) {
    noClasses()
        .that()
        .resideOutsideOfPackages(users.split(" "))
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library)
        .check(PRODUCT);
  }

  private static void assertUsesOnly(String root, String name, String allowed) {
    String[] permitted =
        Stream.of((name + " " + allowed).split(" "))
            .map(p -> root + p + "..")
            .toArray(String[]::new);
    noClasses()
        .that()
        .resideInAPackage(root + name + "..")
        .should()
        .dependOnClassesThat(resideInAPackage(root + ".").and(resideOutsideOfPackages(permitted)))
        .check(PRODUCT);
  }
}
