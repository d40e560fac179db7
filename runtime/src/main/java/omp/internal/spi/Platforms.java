package omp.internal.spi;

import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;

/** Finds the platform on first need. On Linux, that loads no native code. */
public final class Platforms {
  private static final Platform CURRENT = find();

  private Platforms() {}

  /** Returns the platform of this machine, or a {@link PortablePlatform}. */
  public static Platform get() {
    return CURRENT;
  }

  private static Platform find() {
    String system = System.getProperty("os.name", "");
    if (system.equals("Linux")) {
      return load("omp.platform.linux.LinuxPlatform");
    }
    if (system.startsWith("Windows")) {
      return load("omp.platform.windows.WindowsPlatform");
    }
    return new PortablePlatform("the runtime has no native support for " + system);
  }

  private static Platform load(String className) {
    try {
      ClassLoader loader = Platforms.class.getClassLoader();
      for (LibraryLoader libraries : ServiceLoader.load(LibraryLoader.class, loader)) {
        loader = libraries.loader();
      }
      return Class.forName(className, true, loader)
          .asSubclass(Platform.class)
          .getConstructor()
          .newInstance();
    } catch (ReflectiveOperationException | LinkageError | ServiceConfigurationError e) {
      return new PortablePlatform(
          e.getCause() instanceof PlatformException explained
              ? String.valueOf(explained.getMessage())
              : "the native platform cannot be loaded (" + e + ")");
    }
  }
}
