package omp.agent.weave;

import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import omp.agent.model.Refusal;
import omp.agent.rewrite.Rewriter;
import omp.agent.rewrite.Rewritten;
import org.jspecify.annotations.Nullable;

/**
 * The hidden half of the Byte Buddy plugin: a class and a way to find others give a woven class.
 */
public final class BuildWeaver
    implements BiFunction<byte[], Function<String, byte @Nullable []>, byte @Nullable []> {
  @Override
  public byte @Nullable [] apply(byte[] classFile, Function<String, byte @Nullable []> classes) {
    Rewritten result = Rewriter.rewrite(classFile, classes::apply, false);
    if (!result.refusals().isEmpty()) {
      throw new IllegalStateException(
          result.refusals().stream().map(Refusal::message).collect(Collectors.joining("\n")));
    }
    return result.classFile();
  }
}
