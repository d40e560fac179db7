package omp.agent.rewrite;

/** What is emitted in place of one original instruction. */
interface Step {
  /** Emits nothing. */
  Step DROP =
      new Step() {
        @Override
        public void emit(Scope scope, int index) {}
      };

  void emit(Scope scope, int index);
}
