package omp.agent.boot;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What the agent needs to know of every class, from one pass over its constant pool. */
public final class ConstantPool {
  private static final byte[] OMP = ascii("omp/Omp");
  private static final byte[] MARKERS = ascii("omp/OmpMarkers");
  private static final byte[] THREAD_PRIVATE = ascii("Lomp/ThreadPrivate;");
  private static final byte[] LOWERED = ascii("Lomp/internal/link/Lowered;");
  private static final byte[] JAVA = ascii(".java");

  /** The size of each kind of entry by its tag, the tag included; 0 for text and unknown tags. */
  private static final byte[] SIZES = {
    0, 0, 0, 5, 5, 9, 9, 3, 3, 5, 5, 5, 5, 0, 0, 4, 3, 5, 5, 3, 3
  };

  private static final int FIRST_ENTRY = 10;
  private static final int TEXT = 1;

  /** A long or double, which counts as two entries. */
  private static final int WIDE_SIZE = 9;

  private final byte[] bytes;
  private boolean marked;
  private boolean lowered;
  private int fileStart;
  private int fileEnd;

  /** Reads as far as the class is well formed; the JVM reports the rest. */
  public ConstantPool(byte[] classFile) {
    bytes = classFile;
    if (classFile.length < FIRST_ENTRY) {
      return;
    }
    // No calls on the common path: this loop is interpreted while the application starts.
    int left = (classFile[8] & 0xFF) << 8 | (classFile[9] & 0xFF);
    for (int at = FIRST_ENTRY; --left > 0 && at + 3 < classFile.length; ) {
      int tag = classFile[at] & 0xFF;
      if (tag == TEXT) {
        int start = at + 3;
        at = start + ((classFile[at + 1] & 0xFF) << 8 | (classFile[at + 2] & 0xFF));
        if (at - start > JAVA.length
            && at <= classFile.length
            && (classFile[start + 3] == '/'
                || classFile[start + 3] == 'p'
                || classFile[at - JAVA.length] == '.')) {
          examine(start, at);
        }
      } else if (tag < SIZES.length && SIZES[tag] != 0) {
        at += SIZES[tag];
        left -= SIZES[tag] == WIDE_SIZE ? 1 : 0;
      } else {
        return;
      }
    }
  }

  /** Whether the class names the markers or their annotations. */
  public boolean isMarked() {
    return marked || lowered;
  }

  /** Whether the javac plugin has dealt with the pragmas of its source. */
  public boolean isLowered() {
    return lowered;
  }

  /** The last text that ends in ".java": compilers put the name of the source file last. */
  @Nullable String sourceFile() {
    return fileEnd == 0
        ? null
        : new String(bytes, fileStart, fileEnd - fileStart, StandardCharsets.UTF_8);
  }

  private void examine(int start, int end) {
    if (is(JAVA, end - JAVA.length, end)) {
      fileStart = start;
      fileEnd = end;
    } else if (bytes[start] == 'o') {
      marked |= is(OMP, start, end) || is(MARKERS, start, end);
    } else if (bytes[start] == 'L') {
      marked |= is(THREAD_PRIVATE, start, end);
      lowered |= is(LOWERED, start, end);
    }
  }

  private boolean is(byte[] text, int start, int end) {
    return end - start == text.length
        && bytes[start] == text[0]
        && Arrays.equals(text, 0, text.length, bytes, start, end);
  }

  private static byte[] ascii(String text) {
    return text.getBytes(StandardCharsets.ISO_8859_1);
  }
}
