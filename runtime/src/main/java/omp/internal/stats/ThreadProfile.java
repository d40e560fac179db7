package omp.internal.stats;

/** One thread's figures at the moment of a report. */
record ThreadProfile(long id, String name, Tally tally, Timeline timeline) {}
