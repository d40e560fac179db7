package omp.platform.linux;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Objects;
import omp.internal.spi.CpuLists;

/** Reads masks and the load from a tree like /proc. */
final class Procfs {
  private static final String MASK_FIELD = "Cpus_allowed_list:";

  /** In a stat line, how many fields the last CPU comes after the state. */
  private static final int STATE_TO_CPU = 36;

  private final Path root;

  Procfs(Path root) {
    this.root = root;
  }

  /** Returns the mask of {@code self}, the launcher's thread, or of {@code thread-self}. */
  BitSet mask(String whose) throws IOException {
    Path status = root.resolve(whose).resolve("status");
    for (String line : read(status).split("\n", -1)) {
      if (line.startsWith(MASK_FIELD)) {
        return CpuLists.parse(line.substring(MASK_FIELD.length()));
      }
    }
    throw new IOException(status + " has no " + MASK_FIELD);
  }

  long threadId() throws IOException {
    Path task = Files.readSymbolicLink(root.resolve("thread-self"));
    return Long.parseLong(task.getFileName().toString());
  }

  /**
   * Counts the other threads that are runnable on these CPUs. The kernel's own total covers every
   * CPU and every container, so it serves only to show that nothing else runs.
   */
  int runnableThreads(BitSet cpus) throws IOException {
    if (read(root.resolve("loadavg")).contains(" 1/")) {
      return 0;
    }
    String self = Long.toString(threadId());
    int runnable = 0;
    for (String process : names(root)) {
      if (Character.isDigit(process.charAt(0))) {
        Path tasks = root.resolve(process).resolve("task");
        for (String task : names(tasks)) {
          runnable += !task.equals(self) && isRunnable(tasks.resolve(task), cpus) ? 1 : 0;
        }
      }
    }
    return runnable;
  }

  private static boolean isRunnable(Path task, BitSet cpus) {
    try {
      // The name in parentheses comes before the state, and may hold any character.
      String stat = read(task.resolve("stat"));
      String afterName = stat.substring(stat.lastIndexOf(')') + 1).strip();
      if (!afterName.startsWith("R ")) {
        return false;
      }
      String[] fields = afterName.split(" ", -1);
      return fields.length <= STATE_TO_CPU || cpus.get(Integer.parseInt(fields[STATE_TO_CPU]));
    } catch (IOException e) {
      return false; // The thread has ended since the folder was listed.
    }
  }

  private static String[] names(Path folder) {
    File file = folder.toFile();
    return Objects.requireNonNullElse(file.list(), new String[0]);
  }

  private static String read(Path file) throws IOException {
    try (InputStream in = new FileInputStream(file.toFile())) {
      return new String(in.readAllBytes(), ISO_8859_1);
    }
  }
}
