package omp;

import omp.internal.config.Settings;
import omp.internal.place.Machine;
import omp.internal.place.Places;
import omp.internal.spi.Platforms;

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
}
