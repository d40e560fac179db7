package omp.agent.language;

import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import omp.agent.harness.Jdk;
import omp.agent.harness.Product;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * The case files. {@code -Domp.test.cases=REGEX} picks cases by file and name, and {@code
 * -Domp.test.routes=REGEX} picks routes.
 */
class CasesIT {
  @TestFactory
  @Timeout(900)
  List<DynamicNode> everyCaseOnEveryRoute(@TempDir Path folder) throws IOException {
    var text = new StringBuilder("\n");
    try (var files = Files.list(Product.checkout().resolve("agent/src/test/resources/cases"))) {
      for (Path file : files.sorted().toList()) {
        String topic = file.getFileName().toString().replace(".cases", ": ");
        text.append(Files.readString(file).replaceAll("(?m)^### ", "$0" + topic));
      }
    }
    var wanted = Pattern.compile(System.getProperty("omp.test.cases", "")).asPredicate();
    List<Case> cases =
        Case.parse(text.toString()).stream()
            .filter(c -> wanted.test(c.name()) && c.leastJava() <= Jdk.feature())
            .toList();
    assertFalse(cases.isEmpty());
    String routes = System.getProperty("omp.test.routes", ".*");
    return Trial.of(
        folder,
        cases,
        Stream.of(Route.values())
            .filter(route -> route.name().matches(routes))
            .toArray(Route[]::new));
  }
}
