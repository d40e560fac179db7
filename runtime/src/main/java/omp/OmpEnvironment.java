package omp;

import java.util.concurrent.TimeUnit;
import omp.internal.config.Settings;
import omp.internal.loop.LoopMember;
import omp.internal.place.AffinityFormat;
import omp.internal.place.Machine;
import omp.internal.place.Places;
import omp.internal.spi.Platforms;
import omp.internal.sync.WaitPolicy;
import omp.internal.team.Pool;
import omp.internal.team.Sizing;
import omp.internal.team.WorkerFactory;
import org.jspecify.annotations.Nullable;

/** The routines for places, displays and the runtime's resources. Call them through {@link Omp}. */
public abstract class OmpEnvironment extends OmpTooling {
  OmpEnvironment() {}

  /** Returns the number of places. If threads are not bound, there is one with every CPU. */
  public static int getNumPlaces() {
    return Places.count();
  }

  /** Returns the number of CPUs in a place, or 0 if there is no such place. */
  public static int getPlaceNumProcs(int place) {
    return Places.cpus(place).length;
  }

  /** Returns the CPUs of a place in a new array, which is empty if there is no such place. */
  public static int[] getPlaceProcIds(int place) {
    return Places.cpus(place);
  }

  /** Returns the place to which the calling thread is bound, or -1 if it is not bound. */
  public static int getPlaceNum() {
    return Places.current();
  }

  /** Returns the number of places that the calling thread's teams may use. */
  public static int getPartitionNumPlaces() {
    return Places.partition().length;
  }

  /** Returns the places that the calling thread's teams may use, in a new array. */
  public static int[] getPartitionPlaceNums() {
    return Places.partition();
  }

  /** Returns the policy of the next region that has no clause; TRUE under KMP_AFFINITY. */
  public static ProcBind getProcBind() {
    return ProcBind.values()[Places.procBind()];
  }

  /** Returns the CPU that runs the calling thread, or -1 if the system does not tell. Loads JNA. */
  public static int getProcId() {
    return Places.currentCpu();
  }

  /** Returns the seconds of CPU time that the process has used, or NaN if they are unknown. */
  public static double getProcessCpuTime() {
    return Platforms.get().processCpuSeconds();
  }

  /** Prints the settings with which the process started on standard error, as OMP_DISPLAY_ENV. */
  public static void displayEnv(boolean verbose) {
    System.err.print(Machine.displays().environment(verbose));
  }

  /** Turns the runtime's warnings on, whatever KMP_WARNINGS says. */
  public static void setWarningsOn() {
    Settings.setWarnings(true);
  }

  /** Turns the runtime's warnings off. */
  public static void setWarningsOff() {
    Settings.setWarnings(false);
  }

  /** Returns the format of {@link #displayAffinity}, at first that of OMP_AFFINITY_FORMAT. */
  public static String getAffinityFormat() {
    return AffinityFormat.get();
  }

  /** Sets that format, for the whole process. */
  public static void setAffinityFormat(String format) {
    AffinityFormat.set(format);
  }

  /** Prints where the calling thread runs. A null or empty format means the one in force. */
  public static void displayAffinity(@Nullable String format) {
    AffinityFormat.display(format, LoopMember.current().position());
  }

  /** Returns the line that {@link #displayAffinity} would print. */
  public static String captureAffinity(@Nullable String format) {
    return AffinityFormat.expand(format, LoopMember.current().position());
  }

  /** Returns the milliseconds that a waiting thread spins; {@code Integer.MAX_VALUE} for ever. */
  public static int getBlocktime() {
    return (int)
        Math.min(Integer.MAX_VALUE, TimeUnit.NANOSECONDS.toMillis(WaitPolicy.blocktimeNanos()));
  }

  /** Sets that time, for the whole process. */
  public static void setBlocktime(int milliseconds) {
    long nanos = TimeUnit.MILLISECONDS.toNanos(atLeast(0, milliseconds, "the block time"));
    WaitPolicy.setBlocktimeNanos(milliseconds == Integer.MAX_VALUE ? Long.MAX_VALUE : nanos);
  }

  /** Returns the mode of KMP_LIBRARY that is in force. */
  public static Library getLibrary() {
    return Sizing.isSerial()
        ? Library.SERIAL
        : WaitPolicy.isTurnaround() ? Library.TURNAROUND : Library.THROUGHPUT;
  }

  /** Sets that mode, and the block time that it implies, for the whole process. */
  public static void setLibrary(Library mode) {
    Sizing.setSerial(mode == Library.SERIAL);
    if (mode != Library.SERIAL) {
      WaitPolicy.setTurnaround(mode == Library.TURNAROUND);
    }
  }

  /** Returns the stack size of new workers, in bytes. */
  public static long getStacksize() {
    return WorkerFactory.stackBytes();
  }

  /** Sets the stack size of the workers that start from now on, as after a hard pause. */
  public static void setStacksize(long bytes) {
    WorkerFactory.setStackBytes(Math.max(bytes, Settings.MIN_STACK_BYTES));
  }

  /**
   * Puts idle workers to sleep, or ends them. The next region gets workers again.
   *
   * @return false if nothing was done, because the calling thread is in a region
   */
  public static boolean pauseResource(Pause kind) {
    return Pool.pause(kind == Pause.HARD);
  }

  /** The same as {@link #pauseResource}, since the host is the only device. */
  public static boolean pauseResourceAll(Pause kind) {
    return pauseResource(kind);
  }

  static int atLeast(int least, int value, String what) {
    if (value < least) {
      throw new IllegalArgumentException(what + " must be at least " + least + ", but is " + value);
    }
    return value;
  }
}
