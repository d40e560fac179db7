package omp.agent.weave;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import omp.agent.boot.AgentOptions;
import omp.agent.boot.Weaver;
import omp.agent.model.LoaderClassFiles;
import omp.agent.model.Refusal;
import omp.agent.rewrite.Rewriter;
import omp.agent.rewrite.Rewritten;
import omp.agent.source.NotLowered;
import omp.internal.config.Settings;
import omp.internal.spi.Log;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/** Rewrites a class as it loads, and tells the user what the agent's options ask for. */
public final class LoadTimeWeaver implements Weaver {
  @Override
  public byte @Nullable [] weave(
      byte[] classFile,
      @Nullable File source,
      @Nullable File home,
      ClassLoader loader,
      AgentOptions options) {
    Rewritten result =
        source == null
            ? Rewriter.rewrite(classFile, new LoaderClassFiles(loader), options.strict())
            : Sourced.rewrite(classFile, source, home, loader, options.strict());
    if (result.classFile() != null && !seesRuntime(loader)) {
      warn(
          "class "
              + new ClassReader(classFile).getClassName().replace('/', '.')
              + " cannot use OpenMP, because its class loader does not see package omp. Fix: let "
              + loader.getClass().getName()
              + " delegate omp.* to the system class loader, or give it omp-agent.jar too.");
      return null;
    }
    if (options.report()) {
      for (String line : result.report()) {
        System.err.println(line);
      }
    }
    for (Refusal refusal : result.refusals()) {
      warn(refusal.message() + (options.strict() ? "" : " It runs on one thread."));
    }
    byte[] woven = result.classFile();
    File dump = options.dump();
    if (woven != null && dump != null) {
      dump(woven, dump.toPath());
    }
    return woven;
  }

  private static boolean seesRuntime(ClassLoader loader) {
    try {
      Class.forName("omp.internal.link.Lowered", false, loader);
      return true;
    } catch (ClassNotFoundException hidden) {
      return false;
    }
  }

  private static void dump(byte[] classFile, Path folder) {
    Path file = folder.resolve(new ClassReader(classFile).getClassName() + ".class");
    try {
      Files.createDirectories(file.getParent());
      Files.write(file, classFile);
    } catch (IOException e) {
      warn("cannot dump " + file + ": " + e + ". Fix: give dump= a folder that can be written.");
    }
  }

  /** Once, though a class may be loaded by many loaders, or redefined. */
  private static void warn(String text) {
    if (Settings.WARNINGS) {
      Log.warnOnce(text, text);
    }
  }

  /** A class of its own, so that the usual route does not load what this one catches. */
  private static final class Sourced {
    static Rewritten rewrite(
        byte[] classFile, File source, @Nullable File home, ClassLoader loader, boolean strict) {
      try {
        return FromSource.rewrite(classFile, source, home, loader, strict);
      } catch (NotLowered e) {
        String message = String.valueOf(e.getMessage());
        warn(message);
        return strict
            ? new Rewritten(Poison.apply(classFile, message), List.of(), List.of())
            : Rewriter.rewrite(classFile, new LoaderClassFiles(loader), false);
      }
    }
  }
}
