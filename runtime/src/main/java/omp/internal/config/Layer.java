package omp.internal.config;

import java.util.Locale;

/** A kind of hardware unit, the largest first. */
public enum Layer {
  SOCKET,
  NUMA_DOMAIN,
  LL_CACHE,
  CORE,
  THREAD;

  private static final String SPELLINGS =
      "socket/sockets/package/packages/s numa_domain/numa_domains/numa/node/nodes/n"
          + " ll_cache/ll_caches/llc/l3/l3_cache core/cores/c thread/threads/fine/t";

  static Layer parse(Cursor in) throws BadValue {
    return named(in.keyword(SPELLINGS, false));
  }

  static Layer named(String label) {
    return valueOf(label.toUpperCase(Locale.ROOT));
  }

  /** Returns the name that settings use. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
