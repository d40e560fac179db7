package omp.agent.boot;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The text after {@code -javaagent:omp-agent.jar=}.
 *
 * @param report whether to print a line for each construct
 * @param strict whether a construct that cannot be rewritten throws
 * @param dump the folder that gets a copy of each rewritten class, if any
 * @param sources folders in which to look for the source of classes compiled by plain javac
 */
public record AgentOptions(
    boolean report, boolean strict, @Nullable File dump, List<File> sources) {
  static final AgentOptions DEFAULT = new AgentOptions(false, false, null, List.of());

  /**
   * These options, and those in the comma-separated text too.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  @SuppressWarnings("StringSplitter") // Empty items mean nothing here.
  AgentOptions and(String text) {
    boolean report = this.report;
    boolean strict = this.strict;
    File dump = this.dump;
    List<File> sources = new ArrayList<>(this.sources);
    for (String item : text.split(",")) {
      String option = item.strip();
      if (option.equals("report")) {
        report = true;
      } else if (option.equals("strict")) {
        strict = true;
      } else if (hasValue(option, "dump=")) {
        dump = new File(option.substring("dump=".length()));
      } else if (hasValue(option, "sources=")) {
        for (String folder : option.substring("sources=".length()).split(File.pathSeparator)) {
          sources.add(existingFolder(folder));
        }
      } else if (!option.isEmpty()) {
        throw new IllegalArgumentException(
            "unknown agent option '"
                + option
                + "'. The options, separated by commas, are: report, strict, dump=DIR,"
                + " sources=PATH.");
      }
    }
    return new AgentOptions(report, strict, dump, sources);
  }

  private static boolean hasValue(String option, String prefix) {
    return option.startsWith(prefix) && option.length() > prefix.length();
  }

  private static File existingFolder(String name) {
    File folder = new File(name.isEmpty() ? "." : name);
    if (!folder.isDirectory()) {
      throw new IllegalArgumentException(
          "the agent option sources= names '"
              + name
              + "', which is not a folder. Give the roots of the source trees, separated by '"
              + File.pathSeparator
              + "'.");
    }
    return folder;
  }
}
