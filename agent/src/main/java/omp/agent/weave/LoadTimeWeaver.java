package omp.agent.weave;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import omp.agent.boot.AgentOptions;
import omp.agent.boot.Weaver;
import omp.agent.model.Refusal;
import omp.agent.rewrite.Rewriter;
import omp.agent.rewrite.Rewritten;
import omp.internal.config.Settings;
import omp.internal.spi.Log;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/** Rewrites a class as it loads, and tells the user what the agent's options ask for. */
public final class LoadTimeWeaver implements Weaver {
  @Override
  public byte @Nullable [] weave(byte[] classFile, ClassLoader loader, AgentOptions options) {
    Rewritten result = Rewriter.rewrite(classFile, new LoaderClassFiles(loader), options.strict());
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
}
