package omp.internal.stats;

/** What a timer's time is good for. The first four make up a thread's time in a region. */
enum Activity {
  WORK("work"),
  BARRIER("waiting for threads or tasks"),
  LOCK("waiting for a lock"),
  OVERHEAD("overhead"),
  SERIAL("serial code"),
  IDLE("idle");

  static final int IN_REGION = 4;

  final String label;

  Activity(String label) {
    this.label = label;
  }
}
