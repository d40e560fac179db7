import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.nio.file.Path;

/** Does what a debugger's hot swap does: runs Sum, redefines it from a file, and runs it again. */
public class Swapper {
  private static Instrumentation instrumentation;

  public static void premain(String options, Instrumentation given) {
    instrumentation = given;
  }

  public static void main(String[] arguments) throws Exception {
    Sum sum = new Sum();
    System.out.println(sum.run());
    Files.writeString(Path.of("Sum.java"), Files.readString(Path.of("edited/Sum.java")));
    swap(Sum.class);
    System.out.println(sum.run());
  }

  static void swap(Class<?> type) throws Exception {
    byte[] edited = Files.readAllBytes(Path.of("edited/out", type.getName() + ".class"));
    Files.write(Path.of("out", type.getName() + ".class"), edited);
    instrumentation.redefineClasses(new ClassDefinition(type, edited));
  }
}
