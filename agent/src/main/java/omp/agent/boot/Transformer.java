package omp.agent.boot;

import java.io.File;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.net.URL;
import java.security.ProtectionDomain;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import omp.internal.config.Settings;
import omp.internal.debug.LateManagement;
import omp.internal.debug.Management;
import omp.internal.hook.FlightSignal;
import omp.internal.link.Unwoven;
import omp.internal.spi.Log;
import omp.internal.team.ClassLoads;
import org.jspecify.annotations.Nullable;

/**
 * Sees every class, and hands the few that have markers, or pragmas in their source, to the weaver.
 */
final class Transformer implements ClassFileTransformer {
  /** Bounds the cache in a server that deploys from ever new folders. */
  private static final int MAX_FINDERS = 4096;

  /** By the path of the folder or jar; a race only makes a second, equal finder. */
  private final Map<String, SourceFinder> finders = new ConcurrentHashMap<>();

  private final ClassLoader platform = ClassLoader.getPlatformClassLoader();

  private final Instrumentation instrumentation;

  Transformer(Instrumentation instrumentation) {
    this.instrumentation = instrumentation;
  }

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
      } else if (Management.JMX_CLASS.equals(name)) {
        LateManagement.begin();
      }
      return null;
    }
    if (loader == platform || isOfJdk(module) || isOurs(loader, name)) {
      return null;
    }
    ClassLoads.note();
    try {
      if (name != null && name.endsWith("/PreMain") && name.startsWith("org/jacoco/")) {
        runAfterLaterAgents();
      }
      return weave(classFile, name, module, loader, Locations.urlOf(domain));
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

  private byte @Nullable [] weave(
      byte[] classFile,
      @Nullable String name,
      Module module,
      ClassLoader loader,
      @Nullable URL home) {
    ConstantPool pool = new ConstantPool(classFile);
    File source =
        name == null || home == null || pool.isLowered()
            ? null
            : finderOf(home).withPragmas(name, pool);
    if (source == null && !pool.isMarked()) {
      return null;
    }
    Module runtime = Transformer.class.getModule();
    if (!module.canRead(runtime)) {
      instrumentation.redefineModule(
          module, Set.of(runtime), Map.of(), Map.of(), Set.of(), Map.of());
    }
    return Loaded.WEAVER.weave(classFile, source, Locations.toFile(home), loader, Agent.options());
  }

  /**
   * JaCoCo matches coverage to a class file by a hash of the bytes that it saw, so it must see them
   * first. The JVM calls transformers that can retransform after all those that cannot.
   */
  private void runAfterLaterAgents() {
    if (instrumentation.isRetransformClassesSupported()
        && instrumentation.removeTransformer(this)) {
      instrumentation.addTransformer(this, true);
    }
  }

  private SourceFinder finderOf(URL home) {
    SourceFinder finder = finders.get(home.getPath());
    if (finder == null) {
      finder = new SourceFinder(Locations.toFile(home), Agent.options().sources());
      if (finders.size() >= MAX_FINDERS) {
        finders.clear();
      }
      finders.put(home.getPath(), finder);
    }
    return finder;
  }

  /** Some of the JDK's modules, javac among them, belong to the application's loader. */
  private static boolean isOfJdk(Module module) {
    return module.isNamed() && module.getName().startsWith("jdk.");
  }

  private static boolean isOurs(ClassLoader loader, @Nullable String name) {
    // By name, since an instanceof test would load the class in every application.
    return (name != null && Locations.isOwnClass(name))
        || loader.getClass().getName().equals("omp.agent.boot.PrivateLoader");
  }

  /** What only a program with a construct needs. */
  private static final class Loaded {
    static {
      Preloader.startIfUseful();
      Log.install(new LazyLog());
      Unwoven.agentAttached();
    }

    static final Weaver WEAVER =
        PrivateLoader.create("omp.agent.weave.LoadTimeWeaver", Weaver.class);
  }
}
