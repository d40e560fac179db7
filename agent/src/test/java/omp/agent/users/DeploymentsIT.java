package omp.agent.users;

import static omp.agent.harness.Product.agent;
import static omp.agent.harness.Sandbox.classPath;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import omp.agent.harness.Jdk;
import omp.agent.harness.Outcome;
import omp.agent.harness.Product;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Modules, class loaders and runtimes other than a plain class path on a full JDK. */
class DeploymentsIT extends User {
  @Test
  @EnabledOnOs(OS.LINUX)
  void anApplicationKeepsItsOwnLibrariesAndLogConfiguration() {
    String old = neighbours("old-");
    given("OwnLibraries.java", "Pinned.java", "Refused.java", "Sum.java");
    box.compile("-proc:none", "-cp", old, "-sourcepath", ".", "OwnLibraries.java")
        .run()
        .succeeded();
    box.write(
        "out/log4j2.xml",
        """
        <Configuration>
          <Appenders><Console name="out"><PatternLayout pattern="app: %m%n"/></Console></Appenders>
          <Loggers><Root level="all"><AppenderRef ref="out"/></Root></Loggers>
        </Configuration>
        """);
    String access = "--enable-native-access=ALL-UNNAMED";
    Outcome outcome =
        box.launch(
                access,
                "-Dlog4j.configurationFile=out/log4j2.xml",
                "-Dlog4j2.messageFactory=OwnLibraries$Messages",
                "-cp",
                classPath("out", old),
                "OwnLibraries")
            .threads(3)
            .env("OMP_PLACES", "threads")
            .run();
    outcome.printed(
        """
        app: JNA true
        3 pinned
        10123
        app: ASM 5.2
        app: Byte Buddy true
        499500 on 3
        """);
    assertOneWarning(outcome, "Refused.java:5");
  }

  @Test
  void aModuleThatRequiresOmp() {
    String[] files = module("module app { requires omp; }");
    box.javac("-J" + agent(), "-p", JAR, "-d", "app", files[0], files[1]).run().silent();
    assertParallel(box.java(agent(), "-p", classPath("app", JAR), "-m", "app/app.Sum")).silent();
    box.cli("weave", "app", "app").run().silent();
    assertParallel(box.java("-p", classPath("app", JAR), "-m", "app/app.Sum")).silent();
  }

  @Test
  void aModuleWithOnlyPragmasNeedsNoRequires() {
    String[] files = module("module app {}");
    box.javac("-d", "app", files[0], files[1]).run().silent();
    assertParallel(box.java(agent("sources=code"), "-p", "app", "-m", "app/app.Sum")).silent();
    box.javac("-J" + agent(), "-d", "app", files[0], files[1]).run().silent();
    assertParallel(box.java(agent(), "-p", "app", "-m", "app/app.Sum")).silent();
  }

  @Test
  void childFirstAndIsolatedLoaders() {
    compiled("Loaders.java");
    box.compile("-d", "plugin", given("Sum.java")[0]).run().silent();
    assertParallel(box.launch("Loaders", "child-first", "plugin")).silent();
    assertParallel(box.launch("Loaders", "child-first", "plugin", JAR)).silent();
    assertParallel(box.launch("Loaders", "isolated", "plugin", JAR)).silent();
  }

  @Test
  void aLoaderThatCannotSeeTheRuntimeGetsTheFix() {
    compiled("Loaders.java");
    box.javac("-d", "plugin", given("Sum.java")[0]).run().silent();
    assertSerialWithWarning(box.launch("Loaders", "isolated", "plugin"), "class Sum", "Fix: let");
  }

  @Test
  void aSpringBootJarWithNestedJars() throws IOException {
    compiled("Sum.java");
    Path libraries = Files.createDirectories(path("boot/BOOT-INF/lib"));
    Files.copy(Product.jar(), libraries.resolve("omp-agent.jar"));
    unpack(Path.of(neighbours("spring-boot-loader")), path("boot"));
    packForSpringBoot();
    assertParallel(box.java(agent(), "-jar", "app.jar")).silent();

    box.cli("weave", "out", "out").run().silent();
    packForSpringBoot();
    assertParallel(box.java("-jar", "app.jar")).silent();
  }

  @Test
  void aLinkedRuntimeWithNoCompiler() {
    String modules = "java.instrument";
    box.command(Jdk.tool("jlink"), "--add-modules", modules, "--output", "jre").run().succeeded();
    String java = path("jre/bin/java").toString();
    compiled("Sum.java", "Refused.java");
    assertParallel(box.command(java, agent(), "-cp", "out", "Sum")).silent();
    Outcome refused = box.command(java, agent(), "-cp", "out", "Refused").run().printed("10123");
    assertOneWarning(refused, "Refused.java:5");

    box.javac(given("Nested.java")).run().silent();
    assertSerialWithWarning(box.command(java, agent(), "Nested"), "no compiler", "-J-javaagent");
  }

  private String[] module(String declaration) {
    box.write(
        "code/app/Sum.java",
        "package app;" + box.child("draft").copy("/users/Sum.java").read("Sum.java"));
    box.write("code/module-info.java", declaration);
    return new String[] {"code/module-info.java", "code/app/Sum.java"};
  }

  private void packForSpringBoot() {
    pack("out", "boot/BOOT-INF/lib/sum.jar");
    pack(
        "boot",
        "app.jar",
        "Main-Class: org.springframework.boot.loader.launch.JarLauncher",
        "Start-Class: Sum");
  }

  private static void unpack(Path jar, Path folder) throws IOException {
    try (FileSystem zip = FileSystems.newFileSystem(jar);
        var files = Files.walk(zip.getPath("/"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path copy = folder.resolve(file.toString().substring(1));
        Files.createDirectories(copy.getParent());
        Files.copy(file, copy);
      }
    }
  }
}
