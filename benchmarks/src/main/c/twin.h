// The C twins of the Java benchmarks: the same names, inputs, pragmas and checksums.
#ifndef TWIN_H
#define TWIN_H
#include <math.h>
#include <omp.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct twin {
  const char *name;
  void (*prepare)(void);
  void (*run)(void);
  double (*checksum)(void); // NULL where run checks itself
};

// Each list ends with a NULL name.
extern const struct twin constructs[], kernels[], recursions[];
extern int size;

static inline uint64_t mix(uint64_t z) {
  z += 0x9e3779b97f4a7c15;
  z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
  z = (z ^ z >> 27) * 0x94d049bb133111eb;
  return z ^ z >> 31;
}

void *zeroed(size_t length, size_t element);
int *ints(int length, int seed);
double *doubles(int length, int seed);
double checksum_doubles(const double *values, int length);
double checksum_ints(const int *values, int length);
#endif
