package omp.agent.pragma;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a pragma stands for, and where its mistakes are reported. */
class PragmaParserTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          parallel for reduction(+:a, *:b, c) => parallelFor(+:a, *:b, *:c)
          parallel threadNum(4), public(x) => parallel(numThreads(4), shared(x))
          parallel if(a ? f(")") : b) private(x, this.y) => parallel(when(a ? f(")") : b), privates(x), privates(this.y))
          parallel proc_bind(master) default(none) => parallel(procBind(PRIMARY), defaultNone())
          for schedule(monotonic: dynamic, f(a, b)) nowait => forLoop(monotonic(), dynamic(f(a, b)), nowait())
          for schedule(static) order(concurrent) => forLoop(staticSchedule())
          for reduction(inscan, max: m) => forLoop(inscan(max:m))
          for reduction(+: h[0:n], g[k]) => forLoop(+:h, +:g[k])
          simd linear(val(j, k): 2) => simd(linear(j, 2), linear(k, 2))
          loop bind(thread) => simd()
          parallel masked taskloop num_threads(2) grainsize(9) => parallel(numThreads(2)) masked() taskloop(grainsize(9))
          parallel master taskloop if(taskloop: c) => parallel() master() taskloop(when(c))
          task depend(inout: a[i:4], b) => task(dependInout(a[i ]), dependInout(b))
          teams num_teams(2:8) => teams(numTeams(8))
          critical(queue) hint(0) => critical("queue")
          atomic capture compare seq_cst => atomicCompare()
          ordered doacross(sink: i - 1, j) => doacrossSink(i - 1, j)
          scan exclusive(s) => scanExclusive(s)
          cancellation point for => cancellationPointFor()
          threadprivate(a, b) => threadprivate [a, b]
          declare reduction(m : Map<K, V>, Set<?> : omp_out.x(omp_in)) initializer(omp_priv = of()) => declare m [Map<K, V>, Set<?>] {omp_out.x(omp_in)} from of()
          """)
  void standsForMarkerCalls(String pragma, String calls) {
    assertEquals(calls, Parsed.only("//#omp " + pragma));
  }

  /** The @ shows where the error must point. */
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          @paralel for => did you mean 'parallel'?
          @parallel_for => did you mean 'parallel for'?
          @target teams => is not offered
          @cancel => not a whole directive
          parallel for @reducton(+:s) => did you mean 'reduction'?
          parallel @schedule(static) => did you mean 'parallel for'?
          parallel for @nowait => always waits
          parallel num_threads(2) @num_threads(3) => given twice
          parallel @num_threads => needs an argument
          parallel num_threads@(2 => never closed
          parallel if(a@[0) => never closed
          parallel @{ => unexpected '{'
          parallel @\\ => no continuation line
          for schedule(@dinamic) => did you mean 'dynamic'?
          for schedule(@auto, 4) => takes no chunk size
          for reduction(@sum) => no operator
          for reduction(@/: q) => not a reduction operator
          for private(a, @b + 1) => not a variable
          for private(@a[1]) => takes whole variables
          @atomic read write => at once
          critical @queue => write critical(queue)
          """)
  void pointsAtTheMistake(String marked, String advice) {
    String source = "//#omp " + marked;
    assertError(source.replace("@", ""), source.indexOf('@'), advice);
  }

  @Test
  void pointsIntoAContinuationLine() {
    String source = "//#omp parallel \\\r\n    //#omp  sharde(x)";
    assertError(source, source.indexOf("sharde"), "did you mean 'shared'?");
  }

  @Test
  void bracketsMayNestUpToTheLimit() {
    String deepest = "(".repeat(Lexer.MAX_DEPTH) + "c" + ")".repeat(Lexer.MAX_DEPTH);
    assertEquals("parallel(when" + deepest + ")", Parsed.only("//#omp parallel if" + deepest));
    String source = "//#omp parallel if(" + deepest + ")";
    assertError(source, source.lastIndexOf('('), "limit of 64");
  }

  @Test
  @Timeout(60)
  void lengthIsLimitedOnOneLineAndOverMany() {
    String name = "c".repeat(Lexer.MAX_LENGTH - "parallel if()".length());
    assertEquals("parallel(when(" + name + "))", Parsed.only("//#omp parallel if(" + name + ")"));
    assertError("//#omp parallel if(c" + name + ")", 7, "limit of 10000");
    assertError("//#omp parallel if" + "(".repeat(2_000_000), 7, "limit of 10000");
    assertError("//#omp parallel" + " \\\n// shared(x)".repeat(100_000), 7, "limit of 10000");
  }

  private static void assertError(String source, int offset, String advice) {
    String shown = Parsed.only(source);
    assertTrue(shown.startsWith("error at " + offset + ":") && shown.contains(advice), shown);
  }
}
