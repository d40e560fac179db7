package omp.agent.javac;

import static javax.tools.StandardLocation.CLASS_PATH;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import omp.agent.boot.Locations;

/** Lets a compilation see package {@code omp} when the jar was given only as an agent. */
final class ApiOnClassPath {
  private ApiOnClassPath() {}

  static void ensure(JavaFileManager files) {
    File jar = Locations.ofAgent();
    if (jar == null) {
      return;
    }
    if (files instanceof StandardJavaFileManager standard) {
      append(standard, jar.toPath());
    } else if (System.getProperty("jdk.module.main.class", "").contains(".javac.launcher.")) {
      // The source launcher hides its file manager; its class path is that of the JVM.
      String path = System.getProperty("java.class.path", "") + File.pathSeparator + jar;
      files.handleOption("--class-path", List.of(path).iterator());
    }
  }

  private static void append(StandardJavaFileManager files, Path jar) {
    try {
      if (files.getJavaFileForInput(CLASS_PATH, "omp.Omp", JavaFileObject.Kind.CLASS) == null) {
        List<Path> path = new ArrayList<>();
        files.getLocationAsPaths(CLASS_PATH).forEach(path::add);
        path.add(jar);
        files.setLocationFromPaths(CLASS_PATH, path);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
