package omp.agent.tools;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parsed JSON: text for a scalar, items for an array, members for an object. */
record JsonValue(String text, List<JsonValue> items, Map<String, JsonValue> members) {
  private static final Pattern TOKEN =
      Pattern.compile(
          "\\s*([\\[\\]{},:]|true|false|null|-?(?:0|[1-9]\\d*)(?:\\.\\d+)?"
              + "|\"(?:[^\"\\\\\\x00-\\x1f]++|\\\\[\"\\\\]|\\\\u\\p{XDigit}{4})*+\")\\s*");
  private static final Pattern ESCAPE = Pattern.compile("\\\\(?:u(....)|(.))");

  /** Fails the test unless the text is strictly JSON. */
  static JsonValue parse(String json) {
    Queue<String> tokens = new ArrayDeque<>();
    Matcher token = TOKEN.matcher(json);
    for (int at = 0; at < json.length(); at = token.end()) {
      assertTrue(token.region(at, json.length()).lookingAt(), "Not JSON at offset " + at);
      tokens.add(token.group(1));
    }
    JsonValue value = read(tokens);
    assertNull(tokens.peek());
    return value;
  }

  private static JsonValue read(Queue<String> tokens) {
    String first = tokens.remove();
    var value = new JsonValue(unquote(first), new ArrayList<>(), new HashMap<>());
    if (first.equals("[") || first.equals("{")) {
      String closer = first.equals("[") ? "]" : "}";
      for (int count = 0; !tokens.element().equals(closer); count++) {
        if (count > 0) {
          assertEquals(",", tokens.remove());
        }
        if (first.equals("[")) {
          value.items.add(read(tokens));
        } else {
          assertTrue(tokens.element().startsWith("\""));
          String name = unquote(tokens.remove());
          assertEquals(":", tokens.remove());
          value.members.put(name, read(tokens));
        }
      }
      tokens.remove();
    } else {
      assertTrue(!first.matches("[\\]},:]"), first);
    }
    return value;
  }

  private static String unquote(String token) {
    if (!token.startsWith("\"")) {
      return token;
    }
    return ESCAPE
        .matcher(token.substring(1, token.length() - 1))
        .replaceAll(
            escape ->
                Matcher.quoteReplacement(
                    escape.group(1) == null
                        ? escape.group(2)
                        : Character.toString(Integer.parseInt(escape.group(1), 16))));
  }

  JsonValue get(String name) {
    assertTrue(members.containsKey(name), name);
    return members.get(name);
  }

  /** Returns the items that have this text under this name. */
  List<JsonValue> where(String name, String wanted) {
    return items.stream().filter(item -> item.get(name).text.equals(wanted)).toList();
  }
}
