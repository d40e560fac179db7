package omp.agent.users;

import static omp.agent.harness.Product.agent;
import static omp.agent.harness.Sandbox.classPath;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import omp.agent.harness.Sandbox;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Other agents that change the same classes. */
class OtherAgentsIT extends User {
  private static final String JACOCO = "-javaagent:" + neighbours("jacoco-agent");

  @ParameterizedTest(name = "JaCoCo first: {0}")
  @ValueSource(booleans = {true, false})
  void jacocoCoversTheBodyOfALoop(boolean first) {
    compiled("Sum.java");
    assertParallel(
            box.java(first ? JACOCO : agent(), first ? agent() : JACOCO, "-cp", "out", "Sum"))
        .silent();
    String cli = neighbours("jacoco-cli");
    box.java("-jar", cli, "report", "jacoco.exec", "--classfiles", "out", "--xml", "lines.xml")
        .run()
        .silent();
    String lines = box.read("lines.xml");
    assertTrue(lines.matches(".*<line nr=\"17\" mi=\"0\" ci=\"[1-9].*"), lines);
    assertTrue(lines.matches(".*<line nr=\"15\" mi=\"[1-9]\\d*\" ci=\"0\".*"), lines);
  }

  @ParameterizedTest
  @ValueSource(strings = {"mockito omp", "omp mockito", "mockito omp jacoco"})
  void mockitoSpiesOnARewrittenClass(String order) {
    String mockito = neighbours("mockito-");
    given("Sum.java", "Mocking.java");
    box.compile("-cp", mockito, "Sum.java", "Mocking.java").run().silent();
    var arguments = new ArrayList<String>();
    for (String name : order.split(" ", -1)) {
      arguments.add(
          switch (name) {
            case "omp" -> agent("strict");
            case "jacoco" -> JACOCO + "=includes=Sum";
            default -> "-javaagent:" + neighbours("mockito-mockito-core");
          });
    }
    arguments.addAll(List.of("-cp", classPath("out", mockito), "Mocking"));
    box.java(arguments.toArray(String[]::new)).threads(3).run().printed("499500 on 3\nmocked");
  }

  @ParameterizedTest(name = "with the plugin: {0}")
  @ValueSource(booleans = {true, false})
  void hotSwapChangesTheBodyOfALoop(boolean plugin) {
    given("Sum.java", "Swapper.java");
    Sandbox edited = box.child("edited");
    edited.write("Sum.java", box.read("Sum.java").replace("sum += i", "sum += 2 * i"));
    if (plugin) {
      box.compile("Sum.java", "Swapper.java").run().silent();
      edited.compile("Sum.java").run().silent();
    } else {
      box.javac("-d", "out", "Sum.java", "Swapper.java").run().silent();
      edited.javac("-d", "out", "Sum.java").run().silent();
    }
    pack("edited", "swapper.jar", "Premain-Class: Swapper", "Can-Redefine-Classes: true");
    box.launch("-javaagent:swapper.jar", "Swapper")
        .threads(3)
        .run()
        .printed("499500 on 3\n999000 on 3")
        .silent();
  }

  @ParameterizedTest
  @CsvSource({
    "out[i] = 3 * in[i];, 1000 3000 on 3",
    "int x = in[i]; out[i] = 3 * x;, refused|1000 3000 on 3",
    "//#omp critical|out[i] = 3 * in[i];, refused|1000 3000 on 3",
  })
  void aRunningMethodNeverMisreadsASwappedBody(String body, String lines) {
    String[] files = given("Sum.java", "Swapper.java", "Stepper.java");
    Sandbox edited = box.child("edited");
    for (String file : files) {
      edited.write(file, box.read(file).replace("out[i] = 2 * in[i];", body.replace('|', '\n')));
    }
    box.compile(files).run().silent();
    edited.compile(files).run().silent();
    pack("edited", "swapper.jar", "Premain-Class: Swapper", "Can-Redefine-Classes: true");
    box.launch("-javaagent:swapper.jar", "Stepper")
        .threads(3)
        .run()
        .printed(lines.replace('|', '\n'))
        .silent();
  }
}
