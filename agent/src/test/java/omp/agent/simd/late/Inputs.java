package omp.agent.simd.late;

import java.util.SplittableRandom;
import java.util.stream.DoubleStream;

/** Seeded arguments for a {@link Subject}; some are null, too short, or the same array twice. */
enum Inputs {
  /** Small whole numbers, whose sums are exact in any order. */
  WHOLE,
  /** Numbers whose sums show the order of addition. */
  FRACTIONS,
  /** Whole numbers with NaN, infinity and negative zero among them. */
  SPECIAL;

  private static final double[] ODD = {Double.NaN, Double.POSITIVE_INFINITY, -0.0};

  Object[] make(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    int from = random.nextInt(4) == 0 ? 0 : 20 + random.nextInt(3);
    int stop = from + random.nextInt(-2, 110);
    int length = random.nextInt(8) == 0 ? Math.max(0, stop - 1) : stop + 25;
    double[] a = doubles(random, length);
    double[] b = random.nextInt(5) == 0 ? a : doubles(random, length);
    double[] c = random.nextInt(5) == 0 ? a : doubles(random, length);
    int[] p = random.ints(length, -9, 10).toArray();
    return new Object[] {
      from,
      stop,
      a,
      random.nextInt(15) == 0 ? null : b,
      c,
      floats(random, length),
      floats(random, length),
      p,
      random.nextInt(5) == 0 ? p : random.ints(length, -9, 10).toArray(),
      random.longs(length).toArray(),
      random.longs(length, -9, 10).toArray(),
      new double[][] {a, doubles(random, length), c, null},
      random.nextBoolean() ? random.nextInt(4) : random.nextInt(-20, 21),
      next(random)
    };
  }

  private double[] doubles(SplittableRandom random, int length) {
    return DoubleStream.generate(() -> next(random)).limit(length).toArray();
  }

  private float[] floats(SplittableRandom random, int length) {
    float[] values = new float[length];
    for (int i = 0; i < length; i++) {
      values[i] = (float) next(random);
    }
    return values;
  }

  private double next(SplittableRandom random) {
    if (this == SPECIAL && random.nextInt(20) == 0) {
      return ODD[random.nextInt(ODD.length)];
    }
    return this == FRACTIONS ? random.nextDouble(-9, 9) : random.nextInt(-9, 10);
  }
}
