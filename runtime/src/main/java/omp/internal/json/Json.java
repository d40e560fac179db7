package omp.internal.json;

import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Writes values as JSON that is pure ASCII and is safe inside an HTML script element. */
public final class Json {
  private Json() {}

  /** Records and maps become objects, collections arrays, and other non-numbers strings. */
  public static String of(@Nullable Object value) {
    if (value == null || value instanceof Number || value instanceof Boolean) {
      return String.valueOf(value);
    }
    if (value instanceof Collection<?> items) {
      StringJoiner array = new StringJoiner(",", "[", "]");
      items.forEach(item -> array.add(of(item)));
      return array.toString();
    }
    StringJoiner object = new StringJoiner(",", "{", "}");
    if (value instanceof Map<?, ?> map) {
      map.forEach((key, item) -> object.add(quote(String.valueOf(key)) + ":" + of(item)));
    } else if (value instanceof Record) {
      for (RecordComponent part : value.getClass().getRecordComponents()) {
        object.add(quote(part.getName()) + ":" + of(read(part, value)));
      }
    } else {
      return quote(value.toString());
    }
    return object.toString();
  }

  private static @Nullable Object read(RecordComponent part, Object owner) {
    try {
      return part.getAccessor().invoke(owner);
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException(owner.getClass() + " is not a public record", e);
    }
  }

  private static String quote(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '"' || c == '\\') {
        quoted.append('\\').append(c);
      } else if (c < ' ' || c > '~' || c == '<') {
        quoted.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
      } else {
        quoted.append(c);
      }
    }
    return quoted.append('"').toString();
  }
}
