package omp.agent.simd.late;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every form of a kernel gives the serial result, and all give the same bits. */
class VectoriserTest {
  private static final int RUNS = 40;

  static final List<String> VECTORISED =
      List.of(
          "sum += a[i] * b[i];",
          "fsum += f[i] * g[i];",
          "fsum += a[i];",
          "g[i] = (float) Math.sqrt(f[i + 1]); f[i] = (float) Math.sqrt(a[i]);",
          "sum = Math.fma(a[i], f[i], sum);",
          "sum -= Math.pow(a[i] - x, 2); sum2 += b[i + k]; count += p[i];",
          "double t = (i + 0.5) * k; sum += t * t;",
          "product *= p[i] > 0 ? 2 : 0.5;",
          "high = Math.max(high, Math.abs(a[i])); flow = Math.min(f[i], flow);",
          "if (a[i] > high) high = a[i];",
          "if (p[i] < least) least = p[i];",
          "if (p[i] >= least) continue; least = p[i];",
          "least = least < p[i] ? least : p[i];",
          "if (a[i] < flow) flow = (float) a[i]; if (f[i] >= high) high = f[i];",
          "if (p[i] > 0 && p[i] < least && q[i] != 0) least = p[i];",
          "least = p[i] > 0 && p[i] < least ? p[i] : least;",
          "if (q[i] > 0) { if (p[i] < least) least = p[i]; } else count++;",
          "if (q[i] > 0) { least = p[i] < least ? p[i] : least; if (q[i] < least) least = q[i]; }",
          "count += u[i];",
          "total += (long) p[i] * v[i]; parity ^= u[i] >>> k ^ u[i] << p[i] ^ u[i] >> 3;",
          "if (a[i] > 0 && f[i] <= 2 || p[i] == 3) count++;",
          "if (!(a[i] >= b[i])) continue; if (v[i] != 2) sum += c[i];",
          "c[i] = a[i] + x * b[i + 1];",
          "sum += "
              + "a[i] * (b[i] - x) + 2 * (".repeat(24)
              + "c[i]"
              + ")".repeat(24)
              + "; fsum += f[i];",
          "c[i + k] += x * a[i];",
          "a[i] = a[i + 1] + a[i + k];",
          "c[i] = 0.25 * (m[1][i - 1] + m[1][i + 1] + m[k][i] + m[k + 1][i]) / scale;",
          "c[i] = a[i] * a[k + 30];",
          "a[i] = b[i] + 1; c[i + k] = b[i] * 2;",
          "a[i] = 1; sum += c[i] + a[i];",
          "c[i] = Math.sqrt(a[i]) / -b[i] + Math.exp(x) + a.length / k;",
          "if (a[i] < 0) a[i] = 0;",
          "if (a[i] < 0) c[i] = 1; else c[i] = b[i];",
          "if (a[i] < 0) c[i] = x; else if (p[i] > 0) c[i] = 2;",
          "if (k > 0) f[i] = (float) a[i];",
          "q[i] = p[i + k];",
          "q[i] = (int) a[i] & 7 | -p[i + 1]; u[i] = (long) f[i]; g[i] = v[i];",
          "last = a[i] * 2; c[i] = last + b[i + 1];");

  private static final Map<String, String> SCALAR =
      Map.ofEntries(
          Map.entry("sum += a[p[i] + 9];", "counter + invariant; 4 scalar accumulators"),
          Map.entry("sum += Math.floor(a[i]); fsum += f[i];", "calls Math.floor; 4 scalar"),
          Map.entry(
              "try { sum += 6 / p[i] * a[i]; } catch (ArithmeticException e) { count++; }",
              "division; 4"),
          Map.entry("for (int j = 0; j != 3; j++) sum += a[i + j];", "inner loop"),
          Map.entry("c[i] = last; last = a[i];", "an earlier iteration"),
          Map.entry("if (a[i] > 0) last = a[i]; c[i] = 1;", "only some iterations"),
          Map.entry("sum += a[i]; c[i] = sum;", "other than to update it"),
          Map.entry("c[i] = sum += a[i];", "other than to update it"),
          Map.entry("count = count * 2 + p[i];", "other than to update it"),
          Map.entry("if (p[i] > least) least = p[i];", "other than to update it"),
          Map.entry("if (p[i] < least) least = q[i];", "other than to update it"),
          Map.entry("if (p[i] < least - 2) least = p[i];", "other than to update it"),
          Map.entry("if (p[i] < least || q[i] > 7) least = p[i];", "other than to update it"),
          Map.entry("if (p[i] * p[i] < least * least) least = p[i];", "other than to update it"),
          Map.entry("least = (int) Math.min(least, u[i]);", "other than to update it"),
          Map.entry("total = (int) total + (int) u[i];", "other than to update it"),
          Map.entry("c[i] = a[i] * changing;", "volatile"),
          Map.entry("scale = a[i];", "writes a field"),
          Map.entry("q[i] = (byte) p[i];", "byte"),
          Map.entry("c[i] = m[i & 1][0];", "different row"));

  @TempDir Path folder;

  @Test
  void theVectorApiLoadsLate() {
    assertTrue(VectorModule.BITS >= 64);
  }

  @Test
  void supportedBodiesAreVectorised() throws Exception {
    for (Subject subject : Subject.compile(folder, 0, VECTORISED)) {
      assertTrue(subject.report().matches("vectorised, (8|16) lanes"), subject.body());
      assertTrue(checkEveryForm(subject) > 0, "the kernel never ran: " + subject.body());
    }
  }

  @Test
  void plainSweepsAreLeftAsWritten() throws Exception {
    List<String> bodies = List.of("c[i] = a[i] + x * b[i];", "q[i] ^= p[i];", "m[k][i] /= scale;");
    for (Subject subject : Subject.compile(folder, 0, bodies)) {
      assertEquals("vectorised by the JIT compiler", subject.report());
      assertEquals("", subject.kernel());
    }
  }

  @Test
  void safelenLimitsTheLanes() throws Exception {
    List<String> bodies = List.of("a[i] = a[i - 5] + 1;", "a[i] = a[i - 4] + b[i]; sum += a[i];");
    for (Subject subject : Subject.compile(folder, 5, bodies)) {
      assertEquals("vectorised, 4 lanes", subject.report());
      assertTrue(checkEveryForm(subject) > 0);
    }
  }

  @Test
  void otherBodiesSayWhyAndStayRight() throws Exception {
    for (Subject subject : Subject.compile(folder, 0, List.copyOf(SCALAR.keySet()))) {
      assertTrue(subject.report().contains(SCALAR.get(subject.body())), subject.report());
      checkAgainstSerial(subject);
    }
  }

  @Test
  void guardsLeaveTheMethodSmallEnoughToCompile() throws Exception {
    String streams =
        IntStream.range(0, 19)
            .mapToObj(j -> "c[%d * k + i] = a[%d * k + i + 1];".formatted(j, j))
            .collect(Collectors.joining());
    Subject subject = Subject.compile(folder, 0, List.of(streams)).get(0);
    assertEquals("not vectorised: it has too many accesses to check for overlap", subject.report());
    checkAgainstSerial(subject);
  }

  @Test
  void onlyTrueSumsAndProductsGetScalarAccumulators() throws Exception {
    List<String> spread =
        List.of(
            "sum = a[i & 7] + sum - (p[i] > 0 ? 1 : b[i]);",
            "sum = p[i] > 0 ? sum + a[i & 7] : sum;",
            "sum = Math.fma(a[i & 7], x, sum);",
            "fsum += a[i & 7];",
            "product *= p[i & 7] > 0 ? 2 : 0.5;");
    for (Subject subject : Subject.compile(folder, 0, spread)) {
      assertTrue(subject.report().endsWith("4 scalar accumulators"), subject.body());
      checkAgainstSerial(subject);
    }
    List<String> serial =
        List.of(
            "sum = sum * 0.5 + a[i];",
            "sum = a[i & 7] - sum;",
            "sum = p[i] > 7 ? 0 : sum + a[i];",
            "sum += sum;",
            "sum = (p[i] > 0 ? sum : 1) + sum;",
            "sum = Math.max(sum, a[i & 7]);",
            "product += a[i];",
            "double t = sum + a[i]; c[i] = t; sum = t;",
            "sum = last = sum + a[i & 7];",
            "sum = c[i] = sum + a[i];");
    for (Subject subject : Subject.compile(folder, 0, serial)) {
      checkAgainstSerial(subject);
    }
  }

  @Test
  void randomBodiesGiveTheSerialResult() throws Exception {
    SplittableRandom random = new SplittableRandom(8);
    List<String> bodies = Stream.generate(() -> statements(random, 2)).limit(60).toList();
    int vectorised = 0;
    for (Subject subject : Subject.compile(folder, 0, bodies)) {
      if (subject.kernel().isEmpty()) {
        checkAgainstSerial(subject);
      } else {
        vectorised += Math.min(1, checkEveryForm(subject));
      }
    }
    assertTrue(vectorised > 40, "only " + vectorised + " kernels ran");
  }

  @Test
  void aWarmedUpKernelIsRight() throws Exception {
    Subject dot = Subject.compile(folder, 0, VECTORISED.subList(0, 1)).get(0);
    dot.install(Objects.requireNonNull(new LateCompiler().compile(dot.kernel())));
    checkAgainstSerial(dot);
  }

  /** Returns how often the guards let a kernel run. */
  private static int checkEveryForm(Subject subject) throws ReflectiveOperationException {
    subject.install(null);
    checkAgainstSerial(subject);
    List<Object[]> cold = runOnFractions(subject);
    AtomicInteger calls = new AtomicInteger();
    MethodHandle count =
        MethodHandles.dropReturn(
            MethodHandles.lookup()
                .unreflect(AtomicInteger.class.getMethod("incrementAndGet"))
                .bindTo(calls));
    for (MethodHandle form : subject.forms()) {
      subject.install(MethodHandles.foldArguments(form, count));
      checkAgainstSerial(subject);
      assertArrayEquals(cold.toArray(), runOnFractions(subject).toArray(), subject.body());
    }
    return calls.get();
  }

  private static void checkAgainstSerial(Subject subject) throws ReflectiveOperationException {
    for (int seed = 0; seed < RUNS; seed++) {
      Inputs inputs = seed % 3 == 0 ? Inputs.SPECIAL : Inputs.WHOLE;
      assertArrayEquals(
          (Object[]) subject.serial().invoke(null, inputs.make(seed)),
          (Object[]) subject.vectorised().invoke(null, inputs.make(seed)),
          subject.body() + " with seed " + seed);
    }
  }

  private static List<Object[]> runOnFractions(Subject subject)
      throws ReflectiveOperationException {
    List<Object[]> results = new ArrayList<>();
    for (int seed = 0; seed < RUNS / 4; seed++) {
      results.add((Object[]) subject.vectorised().invoke(null, Inputs.FRACTIONS.make(seed)));
    }
    return results;
  }

  private static String statements(SplittableRandom random, int depth) {
    StringBuilder text = new StringBuilder();
    for (int left = random.nextInt(1, 3); left > 0; left--) {
      String value = value(random, 2);
      text.append(
          switch (random.nextInt(depth == 0 ? 5 : 7)) {
            case 0, 1 -> pick(random, "a", "c") + index(random) + " = " + value + ";";
            case 2 -> "q" + index(random) + " += (int) " + value + ";";
            case 3 -> "sum += (byte) k + (" + value + " > 0 ? p[i] & 7 : 1);";
            case 4 -> "total += (long) " + value + ";";
            case 5 -> "if (" + test(random) + ") {" + statements(random, depth - 1) + "}";
            default ->
                "if (%s) {%s} else {%s}"
                    .formatted(test(random), statements(random, 0), statements(random, 0));
          });
    }
    return text.toString();
  }

  private static String test(SplittableRandom random) {
    String comparison =
        value(random, 0) + pick(random, "<", "<=", ">", ">=", "==", "!=") + value(random, 0);
    return random.nextInt(3) > 0
        ? comparison
        : "!(" + comparison + ")" + pick(random, "&&", "||") + test(random);
  }

  private static String value(SplittableRandom random, int depth) {
    return switch (random.nextInt(depth == 0 ? 3 : 6)) {
      case 0, 1 -> pick(random, "a", "b", "c", "f", "p", "v") + index(random);
      case 2 -> pick(random, "x", "k", "i", "2f");
      case 3 -> "(" + test(random) + "?" + value(random, 0) + ":" + value(random, 0) + ")";
      default ->
          "(" + value(random, depth - 1) + pick(random, "+", "-", "*") + value(random, 0) + ")";
    };
  }

  private static String index(SplittableRandom random) {
    return pick(random, "[i]", "[i]", "[i]", "[i]", "[i + 1]", "[k + i]", "[i - 17]");
  }

  private static String pick(SplittableRandom random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
