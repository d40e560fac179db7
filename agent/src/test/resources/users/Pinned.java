/** Needs the native bindings when OMP_PLACES is set. */
public class Pinned {
  public static void main(String[] arguments) throws Exception {
    java.nio.file.Path status = java.nio.file.Path.of("/proc/thread-self/status");
    int pinned = 0;
    //#omp parallel reduction(+:pinned)
    pinned += java.nio.file.Files.readString(status).matches("(?s).*Cpus_allowed_list:\\s*\\d+\n.*") ? 1 : 0;
    System.out.println(pinned + " pinned");
  }
}
