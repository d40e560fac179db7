package omp.agent.javac;

import omp.agent.model.Refusal;
import omp.agent.pragma.PragmaException;
import omp.agent.rewrite.Rewriter;

/** Tries the agent's rewriter on a lowered file: what it would refuse is a compile error. */
final class RewriteCheck {
  private RewriteCheck() {}

  static void run(Unit unit, ClassOutput output) {
    for (byte[] classFile : output.classesOf(unit)) {
      for (Refusal refusal : Rewriter.rewrite(classFile, output, false).refusals()) {
        if (isOfPragma(refusal, unit)) {
          int line = Math.max(1, refusal.line() > 0 ? refusal.line() : refusal.markerLine());
          unit.reject(new PragmaException(unit.startOfLine(line), refusal.cause(), refusal.fix()));
        }
      }
    }
  }

  /** A marker written by hand is no compile error: it warns when its class loads. */
  private static boolean isOfPragma(Refusal refusal, Unit unit) {
    return refusal.markerLine() == 0
        ? unit.hasThreadPrivate
        : unit.markerLines.contains(refusal.markerLine());
  }
}
