package omp.internal.place;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import omp.internal.spi.Cpu;
import omp.internal.spi.PlatformException;

/**
 * Reads a topology in the format of /proc/cpuinfo. A {@code processor} line starts a record, which
 * may give {@code physical id}, {@code core id} and {@code node_0 id}. Other lines do not count.
 */
final class CpuInfo {
  private static final int LARGEST_FILE = 32 << 20;
  private static final String PROCESSOR = "processor";
  private static final String SOCKET = "physical id";
  private static final String CORE = "core id";
  private static final String NODE = "node_0 id";
  private static final Set<String> FIELDS = Set.of(PROCESSOR, SOCKET, CORE, NODE);

  private CpuInfo() {}

  static List<Cpu> read(String file) throws PlatformException {
    try (InputStream in = Files.newInputStream(Path.of(file))) {
      byte[] bytes = in.readNBytes(LARGEST_FILE + 1);
      if (bytes.length > LARGEST_FILE) {
        throw new PlatformException(file + " is larger than " + (LARGEST_FILE >> 20) + " MiB");
      }
      return parse(file, new String(bytes, StandardCharsets.UTF_8));
    } catch (IOException | InvalidPathException e) {
      throw new PlatformException(file + " cannot be read", e);
    }
  }

  static List<Cpu> parse(String file, String text) throws PlatformException {
    Map<Integer, Map<String, Integer>> records = new LinkedHashMap<>();
    Map<String, Integer> record = null;
    int lineNumber = 0;
    for (String line : text.replace("\uFEFF", "").lines().toList()) {
      lineNumber++;
      int colon = line.indexOf(':');
      String field = colon < 0 ? "" : line.substring(0, colon).strip().toLowerCase(Locale.ROOT);
      if (!FIELDS.contains(field)) {
        continue;
      }
      String where = file + ":" + lineNumber;
      int value = number(line.substring(colon + 1).strip(), field, where);
      if (field.equals(PROCESSOR)) {
        record = new HashMap<>();
        if (records.put(value, record) != null) {
          throw new PlatformException(where + " repeats processor " + value);
        }
      } else if (record == null || record.put(field, value) != null) {
        throw new PlatformException(
            where + " has a " + field + " with no processor line before it");
      }
    }
    if (records.isEmpty()) {
      throw new PlatformException(file + " has no line such as \"processor : 0\" in UTF-8");
    }
    for (String field : List.of(SOCKET, CORE, NODE)) {
      requireInAllOrNone(records, field, file);
    }
    return records.entrySet().stream().map(entry -> cpu(entry.getKey(), entry.getValue())).toList();
  }

  private static void requireInAllOrNone(
      Map<Integer, Map<String, Integer>> records, String field, String file)
      throws PlatformException {
    if (records.values().stream().anyMatch(record -> record.containsKey(field))) {
      for (Map.Entry<Integer, Map<String, Integer>> record : records.entrySet()) {
        if (!record.getValue().containsKey(field)) {
          throw new PlatformException(
              file + " has no " + field + " for processor " + record.getKey());
        }
      }
    }
  }

  private static Cpu cpu(int id, Map<String, Integer> record) {
    return new Cpu(
        id,
        record.getOrDefault(SOCKET, 0),
        record.getOrDefault(NODE, Cpu.UNKNOWN),
        Cpu.UNKNOWN,
        record.getOrDefault(CORE, id));
  }

  private static int number(String text, String field, String where) throws PlatformException {
    int value = text.matches("[0-9]{1,9}") ? Integer.parseInt(text) : Cpu.ID_LIMIT;
    if (value >= Cpu.ID_LIMIT) {
      throw new PlatformException(
          where + " has a " + field + " that is no number from 0 to " + (Cpu.ID_LIMIT - 1));
    }
    return value;
  }
}
