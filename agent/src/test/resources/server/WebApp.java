import java.util.concurrent.Callable;
import omp.Omp;

/** Hands objects of its own classes to every part of the runtime that could keep one. */
public class WebApp implements Callable<String> {
  static class Tally {
    long count;

    Tally() {}

    Tally(Tally other) { count = other.count; }

    Tally plus(Tally other) { count += other.count; return this; }
  }

  static class Failure extends RuntimeException {}

  //#omp declare reduction(plus : Tally : omp_out.plus(omp_in)) initializer(omp_priv = new Tally())
  static Tally own = new Tally();
  //#omp threadprivate(own)
  double hits;

  @Override
  public String call() {
    Tally total = new Tally(), scratch = new Tally(), chain = new Tally();
    int team = 0;
    try {
      //#omp parallel
      if (Omp.getThreadNum() == 1) throw new Failure();
    } catch (Failure expected) {
      team = 100;
    }
    //#omp parallel firstprivate(scratch)
    {
      team++;
      own.count++;
      //#omp for reduction(plus:total) schedule(dynamic)
      for (int i = 0; i < 100; i++) {
        scratch.count = i;
        total.count += scratch.count;
        //#omp atomic
        hits++;
      }
      Tally token;
      //#omp single copyprivate(token)
      token = new Tally();
      //#omp critical(webapp)
      token.count++;
      //#omp single
      for (int i = 0; i < 10; i++) {
        //#omp task depend(inout: chain)
        chain.count++;
      }
    }
    return team + " " + total.count + " " + hits + " " + chain.count;
  }
}
