package omp.samples;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;

/** Starts the sample that the first argument names. */
public final class Samples {
  private static final String USAGE =
      """
      Usage: run-sample NAME
        pi                 a reduction
        matrix             a loop that needs no clause
        mandelbrot [FILE]  a dynamic schedule; writes mandelbrot.png, or FILE
        heat               one region round many loops
        queens             recursive tasks
        sort               divide and conquer
        cholesky           task dependences
      OMP_NUM_THREADS sets the number of threads.\
      """;

  private Samples() {}

  /** Exits with 2 if there is no such sample. */
  public static void main(String[] args) {
    String name = args.length == 0 ? "" : args[0];
    switch (name.toLowerCase(Locale.ROOT).replaceAll("[-_ ]|\\.java$", "")) {
      case "pi" -> Pi.run();
      case "matrix", "matrixproduct" -> MatrixProduct.run();
      case "mandelbrot" -> draw(Path.of(args.length > 1 ? args[1] : "mandelbrot.png"));
      case "heat", "heatdiffusion" -> HeatDiffusion.run();
      case "queens", "nqueens" -> Queens.run();
      case "sort", "mergesort" -> MergeSort.run();
      case "cholesky" -> Cholesky.run();
      case "help", "h" -> System.out.println(USAGE);
      default -> fail(2, name.isEmpty() ? USAGE : "There is no sample " + name + ".\n" + USAGE);
    }
  }

  private static void draw(Path file) {
    try {
      Mandelbrot.run(file);
    } catch (IOException e) {
      fail(1, "Cannot write " + file + " (" + e + "). Name another file after mandelbrot.");
    }
  }

  private static void fail(int status, String message) {
    System.err.println(message);
    System.exit(status);
  }
}
