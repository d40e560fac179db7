import org.apache.logging.log4j.LogManager;

/** Uses old releases of the agent's libraries, before and after the agent needs its own. */
public class OwnLibraries {
  /** Named by a system property, and out of reach of the agent's Log4j. */
  public static class Messages extends org.apache.logging.log4j.message.FormattedMessageFactory {}

  public static void main(String[] arguments) throws Exception {
    LogManager.getLogger().info("JNA {}", com.sun.jna.Native.POINTER_SIZE > 0);
    Pinned.main(arguments);
    Refused.main(arguments);
    LogManager.getLogger().info("ASM {}", org.objectweb.asm.Type.class.getPackage().getImplementationVersion());
    LogManager.getLogger().info("Byte Buddy {}", net.bytebuddy.ByteBuddy.class.getResource("ByteBuddy.class").getPath().contains("old-"));
    Sum.main(arguments);
  }
}
