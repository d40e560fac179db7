package omp.internal.place;

import java.util.Arrays;
import omp.internal.config.Settings;
import omp.internal.config.Variable;
import omp.internal.spi.Log;
import omp.internal.spi.Platform;
import omp.internal.spi.PlatformException;
import omp.internal.spi.Platforms;
import org.jspecify.annotations.Nullable;

/**
 * A thread's seat and its mask. Only that thread touches its instance.
 *
 * <p>A caller gets its mask back as each outermost region ends. Putting that off until regions stop
 * coming would save two system calls a region, but nothing tells the runtime when a thread starts a
 * process or asks the JVM for its processor count, and both would see one CPU.
 */
@SuppressWarnings("ReferenceEquality") // Seats and masks are shared, so identity is the fast test.
final class Occupant {
  private static final Platform PLATFORM = Platforms.get();
  private static final boolean RESET = Settings.ALL.affinity().reset();
  private static final boolean VERBOSE = Settings.ALL.affinity().verbose();
  private static final boolean DISPLAY = Settings.ALL.flag(Variable.OMP_DISPLAY_AFFINITY);

  /**
   * A new thread inherits its creator's mask for life. The constructor of Thread calls {@code
   * childValue} on the creator, which is the moment to unpin it until its next region.
   */
  private static final ThreadLocal<@Nullable Occupant> CURRENT =
      new InheritableThreadLocal<>() {
        @Override
        protected @Nullable Occupant childValue(@Nullable Occupant creator) {
          if (RESET && creator != null) {
            creator.unpin();
          }
          return null;
        }
      };

  /** Set by any thread whose system call fails, and never cleared. */
  private static volatile boolean refused;

  private final boolean worker = Thread.currentThread() instanceof PoolThread;

  /** The operating system's thread behind a virtual one is a carrier, which others share. */
  private final boolean virtual =
      Thread.currentThread().getClass().getName().equals("java.lang.VirtualThread");

  private Seat seat = Here.PLACEMENT.outside;
  private @Nullable Seat announced;
  private int place = -1;
  private long @Nullable [] pinned;

  /** What unpinning restores. Null until the thread is first pinned. */
  private long @Nullable [] ownMask;

  private Occupant() {}

  static Occupant current() {
    Occupant occupant = CURRENT.get();
    if (occupant == null) {
      occupant = new Occupant();
      CURRENT.set(occupant);
    }
    return occupant;
  }

  Seat seat() {
    return seat;
  }

  /** Returns the place to which the thread is really bound, or -1. */
  int place() {
    return place;
  }

  void enter(Seat next) {
    moveTo(next);
    if ((DISPLAY || VERBOSE) && next != announced) {
      announce(next);
    }
  }

  void returnTo(Seat parent) {
    if (parent != Here.PLACEMENT.outside) {
      moveTo(parent);
      return;
    }
    seat = parent;
    if (RESET) {
      unpin();
    }
  }

  private void moveTo(Seat next) {
    if (seat != next) {
      seat = next;
    }
    long[] mask = next.mask();
    if (mask == null || virtual || refused) {
      unpin();
    } else if (mask != pinned) {
      pin(mask, next.place());
    }
  }

  private void pin(long[] mask, int newPlace) {
    try {
      if (pinned == null) {
        // A worker may have been born with the mask of a pinned thread, which is not its own.
        ownMask =
            worker ? Here.PLACEMENT.layout.hardware.allowed().toLongArray() : PLATFORM.threadMask();
      }
      PLATFORM.pin(mask);
      pinned = mask;
      place = newPlace;
    } catch (PlatformException e) {
      giveUp(e);
      unpin();
    }
  }

  private void unpin() {
    if (pinned == null || ownMask == null) {
      return;
    }
    pinned = null;
    place = -1;
    try {
      PLATFORM.pin(ownMask);
    } catch (PlatformException e) {
      giveUp(e);
    }
  }

  private static void giveUp(PlatformException cause) {
    refused = true;
    Here.warn("binding", "Threads are not bound, because " + cause.getMessage() + ".");
  }

  private void announce(Seat next) {
    Seat last = announced;
    announced = next;
    boolean moved = last == null || !Arrays.equals(last.mask(), next.mask());
    if (VERBOSE && moved) {
      String line = "pid %P tid %i thread %n bound to OS proc set %A";
      Log.info("KMP_AFFINITY: " + AffinityFormat.expand(line, next.position()));
    }
    if (DISPLAY && (last == null || moved || !last.position().equals(next.position()))) {
      AffinityFormat.display(null, next.position());
    }
  }
}
