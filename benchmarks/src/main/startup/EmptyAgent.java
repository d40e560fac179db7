/** The baseline of the start-up benchmarks. */
public class EmptyAgent {
  public static void premain(String arguments) {}
}
