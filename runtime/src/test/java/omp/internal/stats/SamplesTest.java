package omp.internal.stats;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.DoubleSummaryStatistics;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SamplesTest {
  @Test
  void seriesMergedInAnyGroupingMatchTheTwoPassFigures() {
    var random = new SplittableRandom(1);
    for (int trial = 0; trial < 200; trial++) {
      double[] values =
          random.doubles(random.nextInt(1, 300)).map(x -> Math.floor(Math.pow(1e9, x))).toArray();
      var merged = new Samples();
      var part = new Samples();
      for (double value : values) {
        part.add(value);
        if (random.nextInt(20) == 0) {
          merged.addAll(part);
          part = new Samples();
        }
      }
      merged.addAll(part);

      DoubleSummaryStatistics exact = DoubleStream.of(values).summaryStatistics();
      double variance =
          DoubleStream.of(values).map(x -> Math.pow(x - exact.getAverage(), 2)).sum()
              / values.length;
      assertEquals(exact.getCount(), merged.count());
      assertEquals(exact.getMin(), merged.min());
      assertEquals(exact.getMax(), merged.max());
      assertEquals(exact.getSum(), merged.total());
      assertEquals(exact.getAverage(), merged.mean(), 1e-3);
      assertEquals(Math.sqrt(variance), merged.deviation(), 1e-3);
      for (int decade = 1; decade < 10; decade++) {
        int digits = decade;
        long expected =
            DoubleStream.of(values).filter(x -> Long.toString((long) x).length() == digits).count();
        assertEquals(expected, merged.countIn(decade));
      }
    }
  }

  @Test
  void theHistogramTakesZeroAndHugeSamples() {
    var samples = new Samples();
    DoubleStream.of(0, 1e30, -3, 10).forEach(samples::add);
    assertEquals(2, samples.countIn(0));
    assertEquals(-3, samples.totalIn(0));
    assertEquals(10, samples.totalIn(2));
    assertEquals(1e30, samples.totalIn(Samples.DECADES - 1));
  }

  @ParameterizedTest
  @CsvSource({
    "0,'0.00  '",
    "1,'1.00  '",
    "999.999,1.00 k",
    "1250,1.25 k",
    "0.00125,1.25 m",
    "1e-9,1.00 n",
    "1e-6,1.00 u",
    "9.2e18,9.20 E",
    "-2000,-2.00 k"
  })
  void numbersHaveTwoDecimalsAndAPrefix(double value, String text) {
    assertEquals(text, Numbers.si(value));
  }
}
