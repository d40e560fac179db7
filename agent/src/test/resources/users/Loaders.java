import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;

/** Runs Sum in a loader of its own: {@code child-first | isolated}, then the loader's path. */
public class Loaders {
  public static void main(String[] arguments) throws Exception {
    URL[] path = new URL[arguments.length - 1];
    for (int i = 0; i < path.length; i++) path[i] = new File(arguments[i + 1]).toURI().toURL();
    ClassLoader loader =
        arguments[0].equals("isolated")
            ? new URLClassLoader(path, ClassLoader.getPlatformClassLoader())
            : new ChildFirst(path);
    loader.loadClass("Sum").getMethod("main", String[].class).invoke(null, (Object) arguments);
  }

  static class ChildFirst extends URLClassLoader {
    ChildFirst(URL[] path) {
      super(path);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      synchronized (getClassLoadingLock(name)) {
        Class<?> loaded = findLoadedClass(name);
        try {
          return loaded != null ? loaded : findClass(name);
        } catch (ClassNotFoundException notHere) {
          return super.loadClass(name, resolve);
        }
      }
    }
  }
}
