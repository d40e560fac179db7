package omp.agent.boot;

import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import omp.internal.config.Settings;
import omp.internal.hook.FlightSignal;
import omp.internal.spi.Log;
import omp.internal.team.ClassLoads;
import org.jspecify.annotations.Nullable;

/** Sees every class, and hands the few that have markers to the weaver. */
final class Transformer implements ClassFileTransformer {
  private final ClassLoader platform = ClassLoader.getPlatformClassLoader();

  @Override
  public byte @Nullable [] transform(
      Module module,
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] classFile) {
    if (loader == null) {
      if (FlightSignal.RECORDER_CLASS.equals(name)) {
        FlightSignal.raise();
      }
      return null;
    }
    if (loader == platform || isOurs(loader, name)) {
      return null;
    }
    ClassLoads.note();
    try {
      return ConstantPool.isMarked(classFile)
          ? Loaded.WEAVER.weave(classFile, loader, Agent.options())
          : null;
    } catch (RuntimeException | Error e) {
      // The JVM would discard it, and the class would be serial without a word.
      if (Settings.WARNINGS) {
        StackTraceElement[] trace = e.getStackTrace();
        Log.warn(
            "class "
                + name
                + " runs on one thread, because omp-agent failed on it: "
                + e
                + (trace.length > 0 ? " at " + trace[0] : ""));
      }
      return null;
    }
  }

  private static boolean isOurs(ClassLoader loader, @Nullable String name) {
    if (name != null && name.startsWith("omp/")) {
      if (name.indexOf('/', "omp/".length()) < 0
          || name.startsWith("omp/internal/")
          || name.startsWith("omp/agent/boot/")) {
        return true;
      }
    }
    // By name, since an instanceof test would load the class in every application.
    return loader.getClass().getName().equals("omp.agent.boot.PrivateLoader");
  }

  private static final class Loaded {
    static final Weaver WEAVER =
        PrivateLoader.create("omp.agent.weave.LoadTimeWeaver", Weaver.class);
  }
}
