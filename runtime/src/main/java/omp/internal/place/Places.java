package omp.internal.place;

import java.util.BitSet;
import java.util.List;
import omp.internal.spi.PlatformException;
import omp.internal.spi.Platforms;

/** What the place routines and the tools can ask about the calling thread. */
public final class Places {
  private Places() {}

  /** Returns the number of places. If threads are not bound, there is one with every CPU. */
  public static int count() {
    return Here.PLACEMENT.layout.places.size();
  }

  /** Returns the CPUs of a place, or none if there is no such place. */
  public static int[] cpus(int place) {
    List<BitSet> places = Here.PLACEMENT.layout.places;
    return place < 0 || place >= places.size() ? new int[0] : places.get(place).stream().toArray();
  }

  /** Returns the place to which the calling thread is bound, or -1. */
  public static int current() {
    return Machine.SEATED ? Occupant.current().place() : -1;
  }

  /** Returns the places that the calling thread's teams may use. */
  public static int[] partition() {
    return seat().partition().stream().mapToInt(Integer::intValue).toArray();
  }

  /** Returns the policy of the next region with no clause, as an omp_proc_bind_t. */
  public static int procBind() {
    Placement.Policy policy = Here.PLACEMENT.policyAt(seat().position().level());
    return (policy == Placement.Policy.INTEL ? Placement.Policy.TRUE : policy).ordinal();
  }

  /** Returns the CPU that runs the calling thread, or -1 if the system does not tell. */
  public static int currentCpu() {
    try {
      return Platforms.get().currentCpu();
    } catch (PlatformException e) {
      return -1;
    }
  }

  private static Seat seat() {
    return Machine.SEATED ? Occupant.current().seat() : Here.PLACEMENT.outside;
  }
}
