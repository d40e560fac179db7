package omp.benchmarks.workload;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/** Inputs and checksums, defined as in {@code twin.h}. */
final class Data {
  private Data() {}

  /** The finaliser of SplitMix64. */
  static long mix(long seed) {
    long z = seed + 0x9e3779b97f4a7c15L;
    z = (z ^ z >>> 30) * 0xbf58476d1ce4e5b9L;
    z = (z ^ z >>> 27) * 0x94d049bb133111ebL;
    return z ^ z >>> 31;
  }

  /** Values from 0 to 255. */
  static int[] ints(int length, int seed) {
    int[] values = new int[length];
    Arrays.setAll(values, i -> (int) (mix(((long) seed << 32) + i) & 255));
    return values;
  }

  /** Values from 0 to 1. */
  static double[] doubles(int length, int seed) {
    double[] values = new double[length];
    Arrays.setAll(values, i -> (mix(((long) seed << 32) + i) >>> 11) * 0x1p-53);
    return values;
  }

  /** A sum with uneven weights, so that a value in the wrong place shows. */
  static double checksum(int length, IntToDoubleFunction value) {
    double sum = 0;
    for (int i = 0; i < length; i++) {
      sum += (i % 7 + 1) * Math.abs(value.applyAsDouble(i));
    }
    return sum;
  }

  static double checksum(double[] values) {
    return checksum(values.length, i -> values[i]);
  }
}
