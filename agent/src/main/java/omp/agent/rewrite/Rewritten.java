package omp.agent.rewrite;

import java.util.List;
import omp.agent.model.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * What became of one class.
 *
 * @param classFile the new class file, or null if the class is unchanged
 * @param refusals the constructs that were left serial
 * @param report a line for each construct
 */
@SuppressWarnings("ArrayRecordComponent") // Handed to the JVM as it is; never compared.
public record Rewritten(byte @Nullable [] classFile, List<Refusal> refusals, List<String> report) {}
