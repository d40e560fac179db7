package omp.agent.model;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** The class files that a class loader offers as resources. */
public final class LoaderClassFiles implements ClassFiles {
  private final ClassLoader loader;

  public LoaderClassFiles(ClassLoader loader) {
    this.loader = loader;
  }

  @Override
  public byte @Nullable [] find(String internalName) {
    try (InputStream in = loader.getResourceAsStream(internalName + ".class")) {
      return in == null ? null : in.readAllBytes();
    } catch (IOException unreadable) {
      return null;
    }
  }
}
