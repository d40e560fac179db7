package omp.agent.language;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/**
 * Writes a random loop program that has no race, as a case. Its floating terms are small whole
 * numbers, so that the order of a sum cannot change the result.
 */
final class RandomLoop {
  /** A clause in its two spellings. */
  private record Clause(String pragma, String marker) {}

  private static final List<String> INTEGRAL = List.of("byte", "short", "char", "int", "long");
  private static final List<String> NUMERIC =
      List.of("byte", "short", "char", "int", "long", "float", "double");

  private final SplittableRandom random;
  private final boolean markers;
  private final StringBuilder setUp = new StringBuilder();
  private final List<String> results = new ArrayList<>();
  private final List<String> inputs = new ArrayList<>(List.of("v"));
  private final List<Clause> clauses = new ArrayList<>();
  private final RandomHeader header;
  private int names;

  private RandomLoop(long seed) {
    random = new SplittableRandom(seed);
    markers = random.nextBoolean();
    header = new RandomHeader(random, setUp, results);
  }

  static String caseOf(long seed) {
    return "### seed " + seed + "\n# threads: 3\n" + new RandomLoop(seed).program();
  }

  private String program() {
    int depth = oneIn(4) ? 2 : 1;
    String nest = header.nest(depth);
    if (depth > 1) {
      clauses.add(new Clause("collapse(2)", "collapse(2)"));
    }
    for (int n = random.nextInt(4); n > 0; n--) {
      String type = pick(NUMERIC);
      inputs.add("(int) " + declare(type, "(" + type + ") " + random.nextInt(100)));
    }
    var body = new StringBuilder("int v = (int) ((" + header.counters() + ") % 1009);\n");
    for (int n = random.nextInt(1, 7); n > 0; n--) {
      body.append(controlFlow(effect(), 2));
    }
    String construct = construct(nest + " {\n" + body + "}\n");
    String returned =
        "return Arrays.deepToString(new Object[] {" + String.join(", ", results) + "});\n";
    return place(setUp + construct + returned);
  }

  private String construct(String loop) {
    String team = String.valueOf(random.nextInt(1, 10));
    var threads = new Clause("num_threads(" + team + ")", "numThreads(" + team + ")");
    int form = random.nextInt(5);
    if (form > 0) {
      schedule();
    }
    if (form > 1) {
      clauses.add(threads);
      return directive("parallel for", "parallelFor", clauses) + loop;
    }
    String open =
        markers
            ? "try (var region = Omp.parallel(" + threads.marker() + ")) {\n"
            : "//#omp parallel " + threads.pragma() + "\n{\n";
    if (form == 1) {
      return open + directive("for", "forLoop", clauses) + loop + "}\n";
    }
    String single = markers ? "try (var one = Omp.single()) {\n" : "//#omp single\n{\n";
    return open + single + directive("taskloop", "taskloop", clauses) + loop + "}}\n";
  }

  private String directive(String pragma, String marker, List<Clause> list) {
    return markers
        ? list.stream()
            .map(Clause::marker)
            .collect(Collectors.joining(", ", "Omp." + marker + "(", ");\n"))
        : list.stream()
            .map(Clause::pragma)
            .collect(Collectors.joining(" ", "//#omp " + pragma + " ", "\n"));
  }

  private void schedule() {
    String kind = pick(List.of("", "static", "dynamic", "guided", "auto", "runtime"));
    if (kind.isEmpty()) {
      return;
    }
    boolean chunked = !kind.equals("auto") && !kind.equals("runtime") && random.nextBoolean();
    String chunk = chunked ? String.valueOf(random.nextInt(1, 20)) : "";
    clauses.add(
        new Clause(
            "schedule(" + kind + (chunked ? ", " : "") + chunk + ")",
            kind.replace("static", "staticSchedule") + "(" + chunk + ")"));
  }

  private String place(String code) {
    return switch (random.nextInt(5)) {
      case 0 -> "Callable<Object> job = () -> {\n" + code + "};\nreturn job.call();\n";
      case 1 -> "return new Object() { Object call() {\n" + code + "} }.call();\n";
      case 2 -> "try {\n" + code + "} finally { Thread.onSpinWait(); }\n";
      default -> code;
    };
  }

  /** A statement that changes one new variable in a way whose result no order affects. */
  private String effect() {
    return switch (random.nextInt(10)) {
      case 0, 1 -> sum();
      case 2 -> bitsOrProduct();
      case 3 -> extreme();
      case 4 -> temporary();
      case 5 -> {
        String type = pick(NUMERIC);
        String last = result(type, "1");
        maybe("lastprivate(conditional: %s)", "lastprivate(%s)", last);
        yield "if (%s) %s = (%s) %s;".formatted(condition(), last, type, term());
      }
      case 6 -> "if (%s) %s = true;".formatted(condition(), result("boolean", "false"));
      case 7 -> {
        String bins = result(pick(NUMERIC) + "[]", "{1, 2, 3}");
        clauses.add(new Clause("reduction(+:" + bins + ")", "sum(" + bins + ")"));
        yield "%s[Math.floorMod(v, 3)] += %s;".formatted(bins, term());
      }
      case 8 -> {
        String text = result("String", "\">\"");
        maybe("reduction(+:%s)", "sum(%s)", text);
        yield "%s += %s %% 10;".formatted(text, term());
      }
      default -> guarded();
    };
  }

  private String sum() {
    String type = pick(NUMERIC);
    String sum = result(type, String.valueOf(random.nextInt(100)));
    maybe("reduction(+:%s)", "sum(%s)", sum);
    return pick(List.of(
            "%1$s += %2$s;", "%1$s -= %2$s;", "%1$s++;", "%1$s = (%3$s) (%2$s + %1$s);"))
        .formatted(sum, term(), type);
  }

  private String bitsOrProduct() {
    String operator = pick(List.of("&:bitAnd", "|:bitOr", "^:bitXor", "*:product"));
    String variable = result(pick(INTEGRAL), String.valueOf(random.nextInt(128)));
    maybe(
        "reduction(" + operator.substring(0, 2) + "%s)", operator.substring(2) + "(%s)", variable);
    return "%s %s= %s | 1;".formatted(variable, operator.charAt(0), term());
  }

  private String extreme() {
    String operator = pick(List.of("min", "max"));
    String variable = result(pick(List.of("int", "long", "float", "double")), "7");
    maybe("reduction(" + operator + ":%s)", operator + "(%s)", variable);
    return pick(List.of("%1$s = Math.%3$s(%1$s, %2$s);", "if (%2$s %4$s %1$s) %1$s = %2$s;"))
        .formatted(variable, term(), operator, operator.equals("min") ? "<" : ">");
  }

  private String temporary() {
    String type = pick(NUMERIC);
    String temporary = result(type, "2");
    return "{ %1$s = (%2$s) %3$s; %1$s += 3; %4$s += (long) %1$s; }"
        .formatted(temporary, type, term(), result("long", "0"));
  }

  private String guarded() {
    String state = result("long", "1");
    boolean atomic = random.nextBoolean();
    String guard = atomic ? "atomic" : "critical";
    String update =
        atomic ? "%s += %s;".formatted(state, term()) : "%1$s = %1$s * 3 + 1;".formatted(state);
    return markers
        ? "try (var guard = Omp." + guard + "()) { " + update + " }"
        : "{\n//#omp " + guard + "\n" + update + "\n}";
  }

  private String controlFlow(String statement, int depth) {
    if (depth == 0) {
      return statement + "\n";
    }
    String inner = controlFlow(statement, depth - 1);
    String template =
        switch (random.nextInt(11)) {
          case 0 -> "if (%2$s) { %1$s }";
          case 1 -> "if (%2$s) continue loop; %1$s";
          case 2 -> "for (int %3$s = 0; %3$s < (v & 3); %3$s++) { if (%2$s) continue; %1$s }";
          case 3 -> "{ int %3$s = v & 7; while (true) { %1$s if (--%3$s < 3) break; } }";
          case 4 -> "switch (v & 3) { case 0: break; case 1: v++; default: { %1$s } }";
          case 5 -> "try { v += 7 / (v & 3); %1$s } catch (ArithmeticException %3$s) { v--; }";
          case 6 -> "try { if (%2$s) continue loop; } finally { %1$s }";
          case 7 -> "%3$s: { if (%2$s) break %3$s; %1$s }";
          default -> "%1$s";
        };
    return template.formatted(inner, condition(), "k" + names++) + "\n";
  }

  private String term() {
    return pick(List.of(
            "(%s + %s)", "(%s - %s)", "(%s * %s %% 97)", "(%s ^ %s)", "Math.max(%s, %s)"))
        .formatted(pick(inputs), pick(inputs));
  }

  private String condition() {
    String test = "(v + " + pick(inputs) + ") % " + random.nextInt(3, 9) + " == 0";
    return oneIn(4) ? test + pick(List.of(" && ", " || ")) + "v > 40" : test;
  }

  /** Names the variable in a clause, or leaves its sharing to inference. */
  private void maybe(String pragma, String marker, String variable) {
    if (random.nextBoolean()) {
      clauses.add(new Clause(pragma.formatted(variable), marker.formatted(variable)));
    }
  }

  private String result(String type, String value) {
    String name = declare(type, value);
    results.add(
        type.equals("char")
            ? "(int) " + name
            : type.equals("char[]") ? "Arrays.hashCode(" + name + ")" : name);
    return name;
  }

  private String declare(String type, String value) {
    String name = "x" + names++;
    setUp.append("%s %s = %s;\n".formatted(type, name, value));
    return name;
  }

  private boolean oneIn(int n) {
    return random.nextInt(n) == 0;
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
