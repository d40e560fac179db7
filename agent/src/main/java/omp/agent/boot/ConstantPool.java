package omp.agent.boot;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Tells from its constant pool alone whether a class concerns the agent. Allocates nothing. */
public final class ConstantPool {
  private static final byte[][] MARKS = {
    ascii("omp/Omp"),
    ascii("omp/OmpMarkers"),
    ascii("Lomp/ThreadPrivate;"),
    ascii("Lomp/internal/link/Lowered;")
  };

  /** The size of each kind of entry by its tag, the tag included; 0 for text and unknown tags. */
  private static final byte[] SIZES = {
    0, 0, 0, 5, 5, 9, 9, 3, 3, 5, 5, 5, 5, 0, 0, 4, 3, 5, 5, 3, 3
  };

  private static final int TEXT = 1;
  private static final int WIDE_SIZE = 9;

  private ConstantPool() {}

  /** Whether the class names the markers or their annotations. False for a malformed class. */
  public static boolean isMarked(byte[] classFile) {
    if (classFile.length < 10) {
      return false;
    }
    int at = 10;
    for (int left = u2(classFile, 8) - 1; left > 0 && at + 3 < classFile.length; left--) {
      int tag = classFile[at] & 0xFF;
      if (tag == TEXT) {
        // Not u2(): this loop runs in the interpreter while the application starts.
        int length = (classFile[at + 1] & 0xFF) << 8 | (classFile[at + 2] & 0xFF);
        at += 3 + length;
        if (length >= 7
            && at <= classFile.length
            && classFile[at - length + 2] <= 'p'
            && classFile[at - length + 2] >= 'm'
            && isMark(classFile, at - length, length)) {
          return true;
        }
      } else if (tag < SIZES.length && SIZES[tag] != 0) {
        at += SIZES[tag];
        left -= SIZES[tag] == WIDE_SIZE ? 1 : 0;
      } else {
        return false;
      }
    }
    return false;
  }

  private static boolean isMark(byte[] classFile, int start, int length) {
    for (byte[] mark : MARKS) {
      if (mark.length == length
          && Arrays.equals(mark, 0, length, classFile, start, start + length)) {
        return true;
      }
    }
    return false;
  }

  private static int u2(byte[] bytes, int at) {
    return (bytes[at] & 0xFF) << 8 | (bytes[at + 1] & 0xFF);
  }

  private static byte[] ascii(String text) {
    return text.getBytes(StandardCharsets.ISO_8859_1);
  }
}
