import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.concurrent.Callable;

/** Deploys an application several times from one long-lived thread, and waits for each to go. */
public class Container {
  public static void main(String[] args) throws Exception {
    var undeployed = new ArrayList<WeakReference<ClassLoader>>();
    for (int deployment = 0; deployment < 3; deployment++) undeployed.add(deploy());
    for (int attempt = 0; attempt < 100 && !undeployed.isEmpty(); attempt++) {
      System.gc();
      Thread.sleep(20);
      undeployed.removeIf(loader -> loader.get() == null);
    }
    System.out.println(undeployed.size() + " left");
  }

  static WeakReference<ClassLoader> deploy() throws Exception {
    try (var loader = new URLClassLoader(new URL[] {Path.of("webapp").toUri().toURL()})) {
      Thread.currentThread().setContextClassLoader(loader);
      var app = (Callable<?>) loader.loadClass("WebApp").getConstructor().newInstance();
      System.out.println(app.call());
      return new WeakReference<>(loader);
    } finally {
      Thread.currentThread().setContextClassLoader(Container.class.getClassLoader());
    }
  }
}
