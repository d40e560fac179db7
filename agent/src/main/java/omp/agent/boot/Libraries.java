package omp.agent.boot;

import omp.internal.spi.LibraryLoader;

/** Gives the runtime its native bindings, whether the jar is an agent or only on a class path. */
public final class Libraries implements LibraryLoader {
  @Override
  public ClassLoader loader() {
    return PrivateLoader.INSTANCE;
  }
}
