package omp.agent.pragma;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which text of a source file is a pragma. */
class CommentsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "//#omp parallel for",
        "// #omp parallel for",
        "//omp parallel for",
        "// omp parallel for",
        "//#pragma omp parallel for",
        "//\t# pragma\tomp  parallel\tfor  \r\n",
        "//#OMP parallel for",
        "//#omp\u00a0parallel\u00a0for",
        "//#omp parallel for // a remark (",
        "//#omp parallel /* a remark */ for;",
        "//#omp parallel \\\n  // for",
        "//#omp parallel \\ // a remark\r\n  //#omp for",
        "//omp parallel \\\r//omp& for",
        "// omp is prose here \\\n//#omp parallel for",
        "char quote = '\"'; //#omp parallel for",
        "String path = \"C:\\\\\"; /* \" */ //#omp parallel for",
      })
  void theseAreOnePragma(String source) {
    assertEquals("parallelFor()", Parsed.only(source));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "// //#omp parallel",
        "////omp parallel",
        "/* //#omp parallel */",
        "/* never closed\n//#omp parallel",
        "String s = \"//#omp parallel\";",
        "String s = \"\\\"//#omp parallel\";",
        "String s = \"\"\"\n  \\\"\"\"\n  //#omp parallel\n  \"\"\";",
        "// omp runs this in parallel",
        "// compute parallel",
        "//#ompx parallel",
      })
  void theseAreNone(String source) {
    assertEquals(List.of(), Parsed.pragmasIn(source));
  }

  @Test
  void stackedPragmasKnowTheTokenAfterThemAll() {
    String source =
        "//#omp parallel\n\n/* why */\n//#omp for\n// more\nfor (;;) {}\n//#omp barrier";
    int loop = source.indexOf("for (");
    assertEquals(
        List.of(loop, loop, source.length()),
        Comments.in(source).stream().map(PragmaComment::nextCode).toList());
  }

  @Test
  void proseOneTypoFromADirectiveGetsAHint() {
    PragmaComment typo = Comments.in("// omp paralel for").get(0);
    assertTrue(PragmaParser.nearMiss(typo).orElseThrow().getMessage().endsWith("'parallel'?"));
    assertTrue(PragmaParser.nearMiss(Comments.in("// omp helps here").get(0)).isEmpty());
  }
}
