package omp;

import java.util.concurrent.CompletableFuture;

/** What a detached task waits for. Any thread may fulfil it, before or after the task's body. */
public final class OmpEvent extends CompletableFuture<Boolean> {
  /** Lets the task complete. */
  public void fulfill() {
    complete(true);
  }
}
