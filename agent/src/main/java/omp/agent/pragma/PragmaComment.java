package omp.agent.pragma;

/**
 * A line comment that starts like a pragma, with its continuation lines.
 *
 * @param start the offset of its {@code //}
 * @param hashed whether it has the {@code #} that makes it a pragma wherever it stands
 * @param body what follows {@code omp}. Remarks and the joints between lines are blanked, not cut
 *     out, so that every character keeps its offset.
 * @param nextCode the offset of the first token of Java after it, or the length of the file
 */
public record PragmaComment(int start, boolean hashed, Text body, int nextCode) {}
