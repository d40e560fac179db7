package omp.agent.boot;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A library's jar inside the agent's own. Unpacked, its thousands of entries would slow the start
 * of every JVM, which indexes the whole jar. {@link ZipFile} can open only files, so this reads the
 * central directory to learn where each entry starts.
 */
final class NestedJar {
  private final byte[] bytes;
  private final Map<String, Integer> starts = new HashMap<>();

  NestedJar(byte[] bytes) {
    this.bytes = bytes;
    ByteBuffer zip = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    int end = bytes.length - ZipFile.ENDHDR;
    while (zip.getInt(end) != ZipFile.ENDSIG) {
      end--;
    }
    for (int at = zip.getInt(end + ZipFile.ENDOFF); at < end; ) {
      int length = zip.getChar(at + ZipFile.CENNAM);
      String name = new String(bytes, at + ZipFile.CENHDR, length, StandardCharsets.UTF_8);
      starts.put(name, zip.getInt(at + ZipFile.CENOFF));
      at +=
          ZipFile.CENHDR
              + length
              + zip.getChar(at + ZipFile.CENEXT)
              + zip.getChar(at + ZipFile.CENCOM);
    }
  }

  /** The content of an entry, or null if there is none of that name. */
  byte @Nullable [] read(String name) throws IOException {
    Integer start = starts.get(name);
    if (start == null) {
      return null;
    }
    InputStream rest = new ByteArrayInputStream(bytes, start, bytes.length - start);
    try (ZipInputStream entry = new ZipInputStream(rest)) {
      entry.getNextEntry();
      return entry.readAllBytes();
    }
  }
}
