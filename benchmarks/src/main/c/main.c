// twin NAME SIZE PAUSE_MILLIS prints the least and median nanoseconds of one run, and its checksum.
// twin spin keeps one CPU busy until its parent ends it, or ends.
#include "twin.h"
#include <unistd.h>

enum { ROUNDS = 5, PAUSED_ROUNDS = 9 };
static const double ROUND_SECONDS = 0.1;
int size;

void *zeroed(size_t length, size_t element) {
  void *memory = calloc(length + 1, element);
  if (!memory) abort();
  return memory;
}

int *ints(int length, int seed) {
  int *values = zeroed(length, sizeof *values);
  for (int i = 0; i < length; i++) values[i] = mix(((uint64_t)seed << 32) + i) & 255;
  return values;
}

double *doubles(int length, int seed) {
  double *values = zeroed(length, sizeof *values);
  for (int i = 0; i < length; i++) values[i] = (mix(((uint64_t)seed << 32) + i) >> 11) * 0x1p-53;
  return values;
}

double checksum_doubles(const double *values, int length) {
  double sum = 0;
  for (int i = 0; i < length; i++) sum += (i % 7 + 1) * fabs(values[i]);
  return sum;
}

double checksum_ints(const int *values, int length) {
  double sum = 0;
  for (int i = 0; i < length; i++) sum += (i % 7 + 1) * fabs((double)values[i]);
  return sum;
}

static const struct twin *find(const char *name) {
  const struct twin *lists[] = {constructs, kernels, recursions};
  for (int list = 0; list < 3; list++)
    for (const struct twin *twin = lists[list]; twin->name; twin++)
      if (!strcmp(twin->name, name)) return twin;
  return NULL;
}

// The batches grow, so that reading the clock costs next to nothing.
static double time_round(const struct twin *twin, double seconds) {
  double start = omp_get_wtime(), elapsed;
  long calls = 0;
  do {
    for (long batch = calls / 4 + 1; batch > 0; batch--, calls++) twin->run();
    elapsed = omp_get_wtime() - start;
  } while (elapsed < seconds);
  return elapsed * 1e9 / calls;
}

static int ascending(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int main(int argc, char **argv) {
  if (argc == 2 && !strcmp(argv[1], "spin")) {
    for (pid_t parent = getppid(); getppid() == parent;)
      for (volatile int i = 0; i < 10000000; i++) {}
    return 0;
  }
  const struct twin *twin = argc == 4 ? find(argv[1]) : NULL;
  if (!twin) {
    fputs("usage: twin NAME SIZE PAUSE_MILLIS\n", stderr);
    return 2;
  }
  size = atoi(argv[2]);
  int pause = atoi(argv[3]), rounds = pause ? PAUSED_ROUNDS : ROUNDS;
  if (twin->prepare) twin->prepare();
  time_round(twin, ROUND_SECONDS);
  double times[PAUSED_ROUNDS];
  for (int round = 0; round < rounds; round++) {
    if (pause) usleep(pause * 1000);
    times[round] = time_round(twin, pause ? 0 : ROUND_SECONDS);
  }
  qsort(times, rounds, sizeof *times, ascending);
  printf("%.3f %.3f %.17g\n", times[0], times[rounds / 2], twin->checksum ? twin->checksum() : 0);
}
