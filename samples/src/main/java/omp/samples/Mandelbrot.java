package omp.samples;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;

/** A dynamic schedule: rows that cross the set take far longer than those that miss it. */
final class Mandelbrot {
  private static final int WIDTH = 1200;
  private static final int HEIGHT = 800;
  private static final int LIMIT = 500;

  private Mandelbrot() {}

  static int[] parallel(int width, int height) {
    int[] pixels = new int[width * height];
    // #omp parallel for schedule(dynamic)
    for (int y = 0; y < height; y++) {
      paintRow(pixels, y, width, height);
    }
    return pixels;
  }

  static int[] serial(int width, int height) {
    int[] pixels = new int[width * height];
    for (int y = 0; y < height; y++) {
      paintRow(pixels, y, width, height);
    }
    return pixels;
  }

  private static void paintRow(int[] pixels, int y, int width, int height) {
    for (int x = 0; x < width; x++) {
      int steps = stepsToEscape(3.3 * x / width - 2.3, 2.2 * y / height - 1.1);
      int light = (int) (255 * Math.sqrt(Math.min(1, steps / 80.0)));
      pixels[y * width + x] = steps == LIMIT ? 0 : (light << 16) | ((light * 3 / 4) << 8) | 96;
    }
  }

  private static int stepsToEscape(double real, double imaginary) {
    double x = 0;
    double y = 0;
    int steps = 0;
    for (; steps < LIMIT && x * x + y * y <= 4; steps++) {
      double nextX = x * x - y * y + real;
      y = 2 * x * y + imaginary;
      x = nextX;
    }
    return steps;
  }

  static void run(Path file) throws IOException {
    int[] pixels = Race.run(() -> serial(WIDTH, HEIGHT), () -> parallel(WIDTH, HEIGHT));
    BufferedImage image = new BufferedImage(WIDTH, HEIGHT, BufferedImage.TYPE_INT_RGB);
    image.setRGB(0, 0, WIDTH, HEIGHT, pixels, 0, WIDTH);
    try (var out = Files.newOutputStream(file)) {
      ImageIO.write(image, "png", out);
    }
    System.out.println("wrote " + file);
  }
}
