package omp.agent.boot;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * Loads the bulk of the agent and its libraries from under {@code META-INF/omp/}, where the
 * application cannot see them. It looks there first, so the application's own versions of the same
 * libraries never reach the agent either.
 */
public final class PrivateLoader extends ClassLoader {
  /** Where the hidden classes and resources sit in the jar. */
  public static final String FOLDER = "META-INF/omp/";

  static {
    registerAsParallelCapable();
  }

  static final PrivateLoader INSTANCE = new PrivateLoader();

  /** Null if the agent is not a plain file, as inside another jar. Reading by URL is slower. */
  private final @Nullable ZipFile jar = openJar();

  /** The nested jars that have been needed so far. Guarded by itself. */
  private final Map<String, NestedJar> libraries = new HashMap<>();

  private PrivateLoader() {
    super("omp-agent", PrivateLoader.class.getClassLoader());
  }

  /** Makes an instance of a hidden class, through its constructor with no parameters. */
  static <T> T create(String className, Class<T> type) {
    try {
      return type.cast(INSTANCE.loadClass(className).getConstructor().newInstance());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("omp-agent.jar is damaged: cannot load " + className, e);
    }
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (name.startsWith("java.")) {
      return Class.forName(name, false, getParent());
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) {
        return loaded;
      }
      byte[] bytes = classFile(name);
      if (bytes != null) {
        return defineClass(name, bytes, 0, bytes.length, getClass().getProtectionDomain());
      }
    }
    return Class.forName(name, false, getParent());
  }

  @Override
  public @Nullable URL getResource(String name) {
    return PrivateLoader.class.getResource("/" + FOLDER + name);
  }

  @Override
  public Enumeration<URL> getResources(String name) {
    URL url = getResource(name);
    return Collections.enumeration(url == null ? List.of() : List.of(url));
  }

  private byte @Nullable [] classFile(String name) throws ClassNotFoundException {
    String path = name.replace('.', '/') + ".class";
    try {
      NestedJar library = libraryOf(name);
      // Log4j is a multi-release library, and its Java 8 classes print a warning on later JDKs.
      byte[] newer =
          name.startsWith("org.apache.") ? read(library, "META-INF/versions/9/" + path) : null;
      return newer != null ? newer : read(library, path);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  private @Nullable NestedJar libraryOf(String className) throws IOException {
    if (className.startsWith("net.bytebuddy.")) {
      return library("lib/byte-buddy.jar");
    }
    if (className.startsWith("org.apache.logging.log4j.")) {
      return library(
          className.contains(".log4j.core.") ? "lib/log4j-core.jar" : "lib/log4j-api.jar");
    }
    return null;
  }

  private @Nullable NestedJar library(String path) throws IOException {
    synchronized (libraries) {
      byte[] bytes = libraries.containsKey(path) ? null : read(null, path);
      if (bytes != null) {
        libraries.put(path, new NestedJar(bytes));
      }
      return libraries.get(path);
    }
  }

  private byte @Nullable [] read(@Nullable NestedJar library, String path) throws IOException {
    if (library != null) {
      return library.read(path);
    }
    try (InputStream in = open(path)) {
      return in == null ? null : in.readAllBytes();
    }
  }

  private @Nullable InputStream open(String path) throws IOException {
    if (jar == null) {
      return getResourceAsStream(path);
    }
    ZipEntry entry = jar.getEntry(FOLDER + path);
    return entry == null ? null : jar.getInputStream(entry);
  }

  private static @Nullable ZipFile openJar() {
    File file = Locations.ofAgent();
    try {
      return file != null && file.isFile() ? new ZipFile(file) : null;
    } catch (IOException e) {
      throw new LinkageError("Cannot read " + file, e);
    }
  }
}
