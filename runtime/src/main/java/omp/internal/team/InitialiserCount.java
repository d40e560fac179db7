package omp.internal.team;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * How many static initialisers the JVM has entered. HotSpot counts them for {@code jstat}, in a
 * file that it maps into memory, so asking costs one load. With {@code -XX:-UsePerfData} or {@code
 * -XX:+PerfDisableSharedMem} there is no such file.
 */
final class InitialiserCount {
  private static final ByteBuffer NAME =
      StandardCharsets.US_ASCII.encode("sun.cls.initializedClasses\0");

  // Offsets in the file's header, and in the header of one counter.
  private static final int FIRST_ENTRY = 24;
  private static final int ENTRY_COUNT = 28;
  private static final int NAME_OFFSET = 4;
  private static final int DATA_OFFSET = 16;

  private static final @Nullable ByteBuffer COUNTER = find();

  /** Whether {@link #get} can be trusted: a file left by another process would not move. */
  static final boolean AVAILABLE = get() != Probe.COUNT;

  private InitialiserCount() {}

  static long get() {
    return COUNTER == null ? 0 : COUNTER.getLong(0);
  }

  private static @Nullable ByteBuffer find() {
    boolean linux = System.getProperty("os.name").equals("Linux");
    try (FileChannel file =
        FileChannel.open(
            Path.of(
                linux ? "/tmp" : System.getProperty("java.io.tmpdir"),
                "hsperfdata_" + System.getProperty("user.name"),
                Long.toString(ProcessHandle.current().pid())))) {
      ByteBuffer data =
          file.map(FileChannel.MapMode.READ_ONLY, 0, file.size()).order(ByteOrder.nativeOrder());
      int entry = data.getInt(FIRST_ENTRY);
      for (int left = data.getInt(ENTRY_COUNT); left > 0; left--) {
        if (data.slice(entry + data.getInt(entry + NAME_OFFSET), NAME.limit()).equals(NAME)) {
          return data.slice(entry + data.getInt(entry + DATA_OFFSET), Long.BYTES)
              .order(ByteOrder.nativeOrder());
        }
        entry += data.getInt(entry);
      }
      return null;
    } catch (IOException | IndexOutOfBoundsException | InvalidPathException | SecurityException e) {
      return null;
    }
  }

  private static final class Probe {
    static final long COUNT = get();
  }
}
