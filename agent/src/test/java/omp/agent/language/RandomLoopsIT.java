package omp.agent.language;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Random loop programs pass the JVM's verifier, are not refused, and give the serial result. For a
 * longer search, set {@code -Domp.test.seed} and {@code -Domp.test.programs}.
 */
class RandomLoopsIT {
  @TestFactory
  List<DynamicNode> rewrittenResultIsTheSerialOne(@TempDir Path folder) {
    long first = Long.getLong("omp.test.seed", 0);
    String text =
        LongStream.range(first, first + Long.getLong("omp.test.programs", 200))
            .mapToObj(RandomLoop::caseOf)
            .collect(Collectors.joining("", "\n", ""));
    return Trial.of(folder, Case.parse(text), Route.JAVAC_WITHOUT_DEBUG_INFO, Route.ECJ);
  }
}
