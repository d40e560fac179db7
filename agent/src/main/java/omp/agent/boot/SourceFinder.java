package omp.agent.boot;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the sources of the classes in one folder or jar, if they seem to have pragmas. Each source
 * folder is listed once, and each source file read once at most, so a class with no source costs a
 * few look-ups in memory.
 */
public final class SourceFinder {
  /** Gradle's build/classes/java/main is the deepest of the usual layouts. */
  private static final int MAX_LEVELS_UP = 4;

  private static final String[] CONVENTIONAL = {"src/main/java", "src/test/java", "src"};

  /** Folders whose sub-folders follow the packages, in the order to search them. */
  private final List<File> roots;

  /** The folder of each source file, by package and name; null once it proves to have no pragma. */
  private final Map<String, Map<String, @Nullable File>> packages = new HashMap<>();

  /** The sources that the user named come first; only a folder of classes has any others. */
  public SourceFinder(@Nullable File classes, List<File> sources) {
    roots = new ArrayList<>(sources);
    if (classes != null && classes.isDirectory()) {
      File above = classes.getParentFile();
      addRoot(classes);
      for (int level = 0; level < MAX_LEVELS_UP && above != null; level++) {
        if (new File(above, "src").isDirectory()) {
          for (String folder : CONVENTIONAL) {
            addRoot(new File(above, folder));
          }
          addRoot(new File(above, "src/" + classes.getName())); // A module of that name.
        }
        above = above.getParentFile();
      }
      addRoot(classes.getParentFile());
      addRoot(new File(System.getProperty("user.dir")));
    }
  }

  /** The source of a class such as {@code app/Main$1}, or null if it has none with pragmas. */
  public synchronized @Nullable File withPragmas(String className, ConstantPool pool) {
    if (roots.isEmpty()) {
      return null;
    }
    int simple = className.lastIndexOf('/') + 1;
    Map<String, @Nullable File> packaged = sourcesIn(className.substring(0, simple));
    // The files of a small program often lie in one folder, whatever their package.
    Map<String, @Nullable File> loose = sourcesIn("");
    if (packaged.isEmpty() && loose.isEmpty()) {
      return null;
    }
    String name = pool.sourceFile();
    if (name == null) {
      int nested = className.indexOf('$', simple + 1);
      name = className.substring(simple, nested < 0 ? className.length() : nested) + ".java";
    }
    Map<String, @Nullable File> listing = packaged.containsKey(name) ? packaged : loose;
    File folder = listing.get(name);
    if (folder == null) {
      return null;
    }
    File source = new File(folder, name);
    if (seemsToHavePragmas(source)) {
      return source;
    }
    listing.put(name, null);
    return null;
  }

  private Map<String, @Nullable File> sourcesIn(String packagePath) {
    Map<String, @Nullable File> listing = packages.get(packagePath);
    if (listing == null) {
      listing = new HashMap<>();
      for (File root : roots) {
        File folder = new File(root, packagePath);
        String[] names = folder.list();
        for (String name : names == null ? new String[0] : names) {
          if (name.endsWith(".java")) {
            listing.putIfAbsent(name, folder);
          }
        }
      }
      packages.put(packagePath, listing);
    }
    return listing;
  }

  /** Whether omp starts a word, and is not the package. The real lexer looks later. */
  private static boolean seemsToHavePragmas(File source) {
    String text;
    try (InputStream in = new FileInputStream(source)) {
      text = new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
    } catch (IOException unreadable) {
      return false;
    }
    for (int at = text.indexOf("omp", 1); at > 0; at = text.indexOf("omp", at + 1)) {
      char before = text.charAt(at - 1);
      if (!Character.isLetter(before) && !text.startsWith(".", at + "omp".length())) {
        return true;
      }
    }
    return text.contains("#OMP");
  }

  private void addRoot(@Nullable File folder) {
    if (folder != null && !roots.contains(folder) && folder.isDirectory()) {
      roots.add(folder);
    }
  }
}
