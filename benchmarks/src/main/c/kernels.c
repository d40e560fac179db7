// The twins of the loop workloads in omp.benchmarks.workload.
#include "twin.h"

static double *in1, *in2, *in3, *in4, *out, result;
static int *int_in, *int_out, out_length;

static void prepare_arrays(int inputs, int outputs) {
  in1 = doubles(inputs, 1);
  in2 = doubles(inputs, 2);
  out = zeroed(outputs, sizeof *out);
  int_out = zeroed(outputs, sizeof *int_out);
  out_length = outputs;
}
static void prepare_vectors(void) { prepare_arrays(size, size); }
static void prepare_squares(void) { prepare_arrays(size * size, size * size); }
static double the_result(void) { return result; }
static double sum_out(void) { return checksum_doubles(out, out_length); }
static double sum_int_out(void) { return checksum_ints(int_out, out_length); }

static double dot_of(const double *a, const double *b) {
  double sum = 0;
#pragma omp parallel for simd reduction(+ : sum)
  for (int i = 0; i < size; i++) sum += a[i] * b[i];
  return sum;
}
static void dot(void) { result = dot_of(in1, in2); }

static void triad_of(double *a, const double *b, double scale, const double *c) {
#pragma omp parallel for simd
  for (int i = 0; i < size; i++) a[i] = b[i] + scale * c[i];
}
static void triad(void) { triad_of(out, in1, 3, in2); }

static void jacobi(void) {
  const int n = size;
  const double *in = in1;
  double *next = out;
#pragma omp parallel for
  for (int y = 1; y < n - 1; y++) {
#pragma omp simd
    for (int i = y * n + 1; i < (y + 1) * n - 1; i++)
      next[i] = 0.25 * (in[i - n] + in[i - 1] + in[i + 1] + in[i + n]);
  }
}

static int *row_start, *columns;
static double *entries, *residual, *direction, *product;

static void prepare_gradient(void) {
  static const int bands[] = {-257, -16, -1, 0, 1, 16, 257};
  prepare_vectors();
  row_start = zeroed(size + 1, sizeof *row_start);
  columns = zeroed(7L * size, sizeof *columns);
  entries = zeroed(7L * size, sizeof *entries);
  for (int row = 0, filled = 0; row < size; row_start[++row] = filled)
    for (int b = 0; b < 7; b++)
      if (row + bands[b] >= 0 && row + bands[b] < size) {
        columns[filled] = row + bands[b];
        entries[filled++] = bands[b] == 0 ? 6.5 : -1;
      }
  residual = zeroed(size, sizeof *residual);
  direction = zeroed(size, sizeof *direction);
  product = zeroed(size, sizeof *product);
}

static void conjugate_gradient(void) {
  triad_of(out, in1, -1, in1);
  triad_of(residual, in1, 0, in1);
  triad_of(direction, in1, 0, in1);
  double norm = dot_of(residual, residual);
  for (int iteration = 0; iteration < 10; iteration++) {
#pragma omp parallel for
    for (int row = 0; row < size; row++) {
      double sum = 0;
      for (int k = row_start[row]; k < row_start[row + 1]; k++)
        sum += entries[k] * direction[columns[k]];
      product[row] = sum;
    }
    double step = norm / dot_of(direction, product);
    triad_of(out, out, step, direction);
    triad_of(residual, residual, -step, product);
    double next = dot_of(residual, residual);
    triad_of(direction, residual, next / norm, direction);
    norm = next;
  }
}

static void matrix_product(void) {
  const int n = size;
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      double sum = 0;
#pragma omp simd reduction(+ : sum)
      for (int k = 0; k < n; k++) sum += in1[i * n + k] * in2[j * n + k];
      out[i * n + j] = sum;
    }
}

static void prepare_bodies(void) {
  prepare_arrays(size, 3 * size);
  in3 = doubles(size, 3);
  in4 = doubles(size, 4);
}

static void bodies(void) {
  const double *x = in1, *y = in2, *z = in3, *mass = in4;
#pragma omp parallel for
  for (int i = 0; i < size; i++) {
    double ax = 0, ay = 0, az = 0;
#pragma omp simd reduction(+ : ax, ay, az)
    for (int j = 0; j < size; j++) {
      double dx = x[j] - x[i], dy = y[j] - y[i], dz = z[j] - z[i];
      double squared = dx * dx + dy * dy + dz * dz + 1e-3;
      double pull = mass[j] / (squared * sqrt(squared));
      ax += pull * dx;
      ay += pull * dy;
      az += pull * dz;
    }
    out[3 * i] = ax;
    out[3 * i + 1] = ay;
    out[3 * i + 2] = az;
  }
}

static void mandelbrot(void) {
  const int n = size;
#pragma omp parallel for schedule(dynamic)
  for (int row = 0; row < n; row++)
    for (int column = 0; column < n; column++) {
      double ci = 2.0 * row / n - 0.7, cr = 3.0 * column / n - 2.1, zr = 0, zi = 0;
      int time = 0;
      for (; time < 200 && zr * zr + zi * zi <= 4; time++) {
        double real = zr * zr - zi * zi + cr;
        zi = 2 * zr * zi + ci;
        zr = real;
      }
      int_out[row * n + column] = time;
    }
}

static void prepare_histogram(void) {
  prepare_arrays(0, 256);
  int_in = ints(size, 1);
}

static void histogram(void) {
  int bins[256] = {0};
#pragma omp parallel for reduction(+ : bins)
  for (int i = 0; i < size; i++) bins[int_in[i]]++;
  memcpy(int_out, bins, sizeof bins);
}

// In two passes by hand: clang's own scan keeps a copy of the whole array on the stack.
static void prefix_sum(void) {
  double totals[omp_get_max_threads()];
#pragma omp parallel
  {
    double total = 0;
#pragma omp for schedule(static) nowait
    for (int i = 0; i < size; i++) total += in1[i];
    totals[omp_get_thread_num()] = total;
#pragma omp barrier
    total = 0;
    for (int thread = 0; thread < omp_get_thread_num(); thread++) total += totals[thread];
#pragma omp for schedule(static) nowait
    for (int i = 0; i < size; i++) out[i] = total += in1[i];
  }
}

enum { CENTRES = 16, DIMENSIONS = 64, SUMS = CENTRES * (DIMENSIONS + 1) };

static void prepare_means(void) { prepare_arrays((size + CENTRES) * DIMENSIONS, SUMS); }

static void means(void) {
  double sums[SUMS] = {0};
#pragma omp parallel for reduction(+ : sums)
  for (int point = 0; point < size; point++) {
    const double *coordinates = in1 + point * DIMENSIONS;
    int nearest = 0;
    double least = INFINITY;
    for (int centre = 0; centre < CENTRES; centre++) {
      double distance = 0;
#pragma omp simd reduction(+ : distance)
      for (int d = 0; d < DIMENSIONS; d++) {
        double gap = coordinates[d] - in2[centre * DIMENSIONS + d];
        distance += gap * gap;
      }
      if (distance < least) {
        least = distance;
        nearest = centre;
      }
    }
    for (int d = 0; d < DIMENSIONS; d++) sums[nearest * (DIMENSIONS + 1) + d] += coordinates[d];
    sums[nearest * (DIMENSIONS + 1) + DIMENSIONS]++;
  }
  memcpy(out, sums, sizeof sums);
}

static void skewed(void) {
  const int n = size;
#pragma omp parallel for schedule(dynamic, 4)
  for (int i = 0; i < n; i++) {
    uint64_t hash = i;
    for (int round = n / (i + 1); round > 0; round--) hash = mix(hash);
    int_out[i] = (int)hash;
  }
}

static void roots(void) {
  double sum = 0;
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < size; i++) sum += sqrt(i);
  result = sum;
}

enum { STEPS = 10 };
static double *levels[STEPS + 1];

static void prepare_steps(void) {
  prepare_vectors();
  for (int step = 1; step < STEPS; step++) levels[step] = zeroed(size, sizeof **levels);
  levels[0] = in1;
  levels[STEPS] = out;
}

static void steps(void) {
#pragma omp parallel
  for (int step = 0; step < STEPS; step++) {
#pragma omp for
    for (int i = 1; i < size; i++) levels[step + 1][i] = sqrt(levels[step][i - 1] + levels[step][i]);
  }
}

const struct twin kernels[] = {{"Dot", prepare_vectors, dot, the_result},
                               {"Triad", prepare_vectors, triad, sum_out},
                               {"Jacobi", prepare_squares, jacobi, sum_out},
                               {"ConjugateGradient", prepare_gradient, conjugate_gradient, sum_out},
                               {"MatrixProduct", prepare_squares, matrix_product, sum_out},
                               {"Bodies", prepare_bodies, bodies, sum_out},
                               {"Mandelbrot", prepare_squares, mandelbrot, sum_int_out},
                               {"Histogram", prepare_histogram, histogram, sum_int_out},
                               {"PrefixSum", prepare_vectors, prefix_sum, sum_out},
                               {"Means", prepare_means, means, sum_out},
                               {"Skewed", prepare_vectors, skewed, sum_int_out},
                               {"Roots", NULL, roots, the_result},
                               {"Steps", prepare_steps, steps, sum_out},
                               {NULL, NULL, NULL, NULL}};
