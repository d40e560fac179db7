// The twin of ConstructBenchmark.java.
#include "twin.h"

enum { APART = 16, CHAINS = 16, BINS = 1024, INNER = 100 };
static long *cells;
static int *values;
static omp_lock_t the_lock;

static void prepare(void) {
  cells = zeroed((omp_get_max_threads() + CHAINS + 2) * APART, sizeof *cells);
  values = zeroed(size, sizeof *values);
  for (int i = 0; i < size; i++) values[i] = i;
  omp_init_lock(&the_lock);
}

static void expect(long found, long expected) {
  if (found != expected) {
    fprintf(stderr, "found %ld in place of %ld\n", found, expected);
    exit(1);
  }
}

static void expect_count(int cell, long count) {
  expect(cells[cell * APART], count);
  cells[cell * APART] = 0;
}

static void parallel(void) {
  for (int r = 0; r < size; r++) {
#pragma omp parallel
    cells[(omp_get_thread_num() + 1) * APART]++;
  }
  expect_count(omp_get_max_threads(), size);
}

static void reduction(void) {
  long team = omp_get_max_threads();
  for (int r = 0; r < size; r++) {
    long sum = 0;
#pragma omp parallel reduction(+ : sum)
    sum += omp_get_thread_num() + 1;
    expect(sum, team * (team + 1) / 2);
  }
}

static void barrier(void) {
#pragma omp parallel
  for (int r = 0; r < size; r++) {
#pragma omp barrier
  }
}

static void single(void) {
#pragma omp parallel
  for (int r = 0; r < size; r++) {
#pragma omp single
    cells[APART]++;
  }
  expect_count(1, size);
}

static void critical(void) {
#pragma omp parallel for
  for (int r = 0; r < size; r++) {
#pragma omp critical
    cells[APART]++;
  }
  expect_count(1, size);
}

static void dynamic(void) {
  long sum = 0;
#pragma omp parallel for schedule(dynamic, 1) reduction(+ : sum)
  for (int r = 0; r < size; r++) sum += r;
  expect(sum, size * (size - 1L) / 2);
}

static void dynamic_call(void) {
  long sum = 0;
#pragma omp parallel for schedule(dynamic, 1) reduction(+ : sum)
  for (int r = 0; r < size; r++) sum += omp_get_thread_num() < 0 ? 0 : r;
  expect(sum, size * (size - 1L) / 2);
}

static void atomic(void) {
#pragma omp parallel for
  for (int r = 0; r < size; r++) {
#pragma omp atomic
    cells[APART]++;
  }
  expect_count(1, size);
}

static void ordered(void) {
#pragma omp parallel for ordered schedule(static, 1)
  for (int r = 0; r < size; r++) {
#pragma omp ordered
    cells[APART] += cells[APART] == r;
  }
  expect_count(1, size);
}

static void lock(void) {
#pragma omp parallel for
  for (int r = 0; r < size; r++) {
    omp_set_lock(&the_lock);
    cells[APART]++;
    omp_unset_lock(&the_lock);
  }
  expect_count(1, size);
}

static void sections(void) {
#pragma omp parallel
  for (int r = 0; r < size; r++) {
#pragma omp sections
    {
#pragma omp section
      cells[APART]++;
#pragma omp section
      cells[2 * APART]++;
    }
  }
  expect_count(1, size);
  expect_count(2, size);
}

static void collapse(void) {
  long sum = 0;
#pragma omp parallel for collapse(2) reduction(+ : sum)
  for (int i = 0; i < size / INNER; i++)
    for (int j = 0; j < INNER; j++) sum += values[i * INNER + j];
  expect(sum, size * (size - 1L) / 2);
}

static void for_each(void) {
  long sum = 0;
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < size; i++) sum += values[i];
  expect(sum, size * (size - 1L) / 2);
}

static void array_reduction(void) {
  long bins[BINS] = {0};
  for (int r = 0; r < size; r++) {
#pragma omp parallel reduction(+ : bins)
    bins[omp_get_thread_num() % BINS]++;
  }
  expect(bins[0], size);
}

static void dependent(void) {
#pragma omp parallel
#pragma omp single
  for (int r = 0; r < size; r++) {
    int cell = (r % CHAINS + 1) * APART;
#pragma omp task depend(inout : cells[cell])
    cells[cell]++;
  }
  for (int chain = 1; chain <= CHAINS; chain++) expect_count(chain, size / CHAINS);
}

const struct twin constructs[] = {
    {"parallel", prepare, parallel, NULL},   {"reduction", prepare, reduction, NULL},
    {"barrier", prepare, barrier, NULL},     {"single", prepare, single, NULL},
    {"critical", prepare, critical, NULL},   {"dynamic", prepare, dynamic, NULL},
    {"atomic", prepare, atomic, NULL},       {"ordered", prepare, ordered, NULL},
    {"lock", prepare, lock, NULL},           {"sections", prepare, sections, NULL},
    {"collapse", prepare, collapse, NULL},   {"forEach", prepare, for_each, NULL},
    {"dependent", prepare, dependent, NULL}, {"arrayReduction", prepare, array_reduction, NULL},
    {"dynamicCall", prepare, dynamic_call, NULL},
    {NULL, NULL, NULL, NULL}};
