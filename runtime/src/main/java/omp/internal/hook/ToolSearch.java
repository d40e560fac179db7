package omp.internal.hook;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Objects;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import omp.internal.config.Settings;
import omp.internal.spi.Log;
import omp.tool.Tool;
import org.jspecify.annotations.Nullable;

/** Tries the class path and then each of {@code OMP_TOOL_LIBRARIES}, until a tool accepts. */
final class ToolSearch {
  /** A service list that cannot be read fails at every attempt, so attempts are counted. */
  private static final int MOST_FAILURES = 16;

  private final StringBuilder log = new StringBuilder();

  /** A library's loader also lists the tools of its parent. */
  private final Set<Class<?>> tried = new HashSet<>();

  private final Set<String> complaints = new HashSet<>();

  private ToolSearch() {}

  /** Returns the tool that accepted, which is active by then. */
  static @Nullable GuardedTool find() {
    ToolSearch search = new ToolSearch();
    GuardedTool tool = search.run();
    search.note(tool == null ? "No tool is active." : "The tool is active.");
    if (Hooks.logsToolSearch()) {
      search.writeLog(Objects.requireNonNull(Settings.TOOL_VERBOSE_INIT));
    }
    return tool;
  }

  private @Nullable GuardedTool run() {
    if (!Settings.TOOL) {
      note("OMP_TOOL is disabled.");
      return null;
    }
    note("Searching the class path.");
    GuardedTool tool = tryProviders(Hooks.toolLoader());
    if (Settings.TOOL_LIBRARIES != null) {
      for (String library : Settings.TOOL_LIBRARIES.split(File.pathSeparator, -1)) {
        if (tool == null && !library.isBlank()) {
          tool = tryLibrary(library.strip());
        }
      }
    }
    return tool;
  }

  private @Nullable GuardedTool tryLibrary(String library) {
    note("Searching " + library + ".");
    File file = new File(library);
    if (!file.canRead()) {
      complain("OMP_TOOL_LIBRARIES names " + library + ", which is missing or cannot be read.");
      return null;
    }
    try {
      URLClassLoader loader =
          new URLClassLoader(new URL[] {file.toURI().toURL()}, Hooks.toolLoader());
      if (loader.findResource(Hooks.TOOL_LIST) == null) {
        complain(
            "OMP_TOOL_LIBRARIES names "
                + library
                + ", which is not a jar with "
                + Hooks.TOOL_LIST
                + ".");
        loader.close();
        return null;
      }
      return tryProviders(loader);
    } catch (IOException e) {
      complain("OMP_TOOL_LIBRARIES names " + library + ", which cannot be opened: " + e);
      return null;
    }
  }

  private @Nullable GuardedTool tryProviders(ClassLoader loader) {
    Iterator<Tool> providers = ServiceLoader.load(Tool.class, loader).iterator();
    for (int failures = 0; failures < MOST_FAILURES; ) {
      try {
        if (!providers.hasNext()) {
          break;
        }
        Tool candidate = providers.next();
        if (tried.add(candidate.getClass())) {
          GuardedTool tool = new GuardedTool(candidate);
          boolean accepted = tool.start();
          note(candidate.getClass().getName() + (accepted ? " accepted." : " declined."));
          if (accepted) {
            return tool;
          }
        }
      } catch (ServiceConfigurationError | LinkageError e) {
        failures++;
        complain(
            "A tool cannot be loaded: "
                + e.getMessage()
                + (e.getCause() == null ? "" : ": " + e.getCause()));
      }
    }
    return null;
  }

  private void note(String line) {
    log.append("OMP: Tool search: ").append(line).append(System.lineSeparator());
  }

  private void complain(String problem) {
    if (complaints.add(problem)) {
      note(problem);
      Log.warn(problem);
    }
  }

  private void writeLog(String destination) {
    if (destination.equalsIgnoreCase("stdout")) {
      System.out.print(log);
    } else if (destination.equalsIgnoreCase("stderr")) {
      System.err.print(log);
    } else {
      try {
        Files.writeString(Path.of(destination), log);
      } catch (IOException | InvalidPathException e) {
        Log.warn(
            "OMP_TOOL_VERBOSE_INIT: cannot write "
                + destination
                + " ("
                + e
                + "); using standard error.");
        System.err.print(log);
      }
    }
  }
}
