// The twins of the task workloads in omp.benchmarks.workload.
#include "twin.h"

static long result;
static double *values, *sorted, *spare;

static long total(const long *counts, int length) {
  long sum = 0;
  for (int i = 0; i < length; i++) sum += counts[i];
  return sum;
}

static long fibonacci(int n) {
  if (n < 2) return n;
  long first = 0, second = 0;
#pragma omp task shared(first)
  first = fibonacci(n - 1);
#pragma omp task shared(second)
  second = fibonacci(n - 2);
#pragma omp taskwait
  return first + second;
}

static int safe(uint64_t board, int placed, int column) {
  for (int back = 1; back <= placed; back++) {
    int gap = (int)(board >> 4 * (back - 1) & 15) - column;
    if (gap == 0 || gap == back || gap == -back) return 0;
  }
  return 1;
}

static long queens(uint64_t board, int placed) {
  if (placed == size) return 1;
  long counts[16] = {0};
  for (int column = 0; column < size; column++)
    if (safe(board, placed, column)) {
#pragma omp task shared(counts)
      counts[column] = queens(board << 4 | column, placed + 1);
    }
#pragma omp taskwait
  return total(counts, size);
}

static uint64_t child(uint64_t node, int index) {
  uint64_t hash = node + index;
  for (int round = 0; round < 20; round++) hash = mix(hash);
  return hash;
}

static long tree(uint64_t node) {
  int children = node == 0 ? size : (node & 1023) < 252 ? 4 : 0;
  long storage[children + 1], *counts = storage;
  for (int i = 0; i < children; i++) {
#pragma omp task
    counts[i] = tree(child(node, i));
  }
#pragma omp taskwait
  return 1 + total(counts, children);
}

static void sort(double *source, double *target, int from, int to) {
  if (to - from == 1) {
    target[from] = values[from];
    return;
  }
  int middle = (from + to) / 2;
#pragma omp task
  sort(target, source, from, middle);
#pragma omp task
  sort(target, source, middle, to);
#pragma omp taskwait
  for (int i = from, left = from, right = middle; i < to; i++)
    target[i] = source[left == middle || (right < to && source[right] < source[left]) ? right++ : left++];
}

static void prepare_sort(void) {
  values = doubles(size, 1);
  sorted = zeroed(size, sizeof *sorted);
  spare = zeroed(size, sizeof *spare);
}

#define ON_ONE_THREAD(name, statement) \
  static void name(void) { _Pragma("omp parallel") _Pragma("omp single") statement; }

ON_ONE_THREAD(run_fibonacci, result = fibonacci(size))
ON_ONE_THREAD(run_queens, result = queens(0, 0))
ON_ONE_THREAD(run_tree, result = tree(0))
ON_ONE_THREAD(run_sort, sort(spare, sorted, 0, size))

static double the_result(void) { return result; }
static double sum_sorted(void) { return checksum_doubles(sorted, size); }

const struct twin recursions[] = {{"Fibonacci", NULL, run_fibonacci, the_result},
                                  {"Queens", NULL, run_queens, the_result},
                                  {"Tree", NULL, run_tree, the_result},
                                  {"MergeSort", prepare_sort, run_sort, sum_sorted},
                                  {NULL, NULL, NULL, NULL}};
