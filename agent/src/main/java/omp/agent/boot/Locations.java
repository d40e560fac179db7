package omp.agent.boot;

import java.io.File;
import java.net.URISyntaxException;
import java.net.URL;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;

/** Where classes come from, as files. */
public final class Locations {
  private Locations() {}

  /** The jar or folder that the agent was loaded from, or null if that is not a plain file. */
  public static @Nullable File ofAgent() {
    return toFile(urlOf(Locations.class.getProtectionDomain()));
  }

  /** Null for the JDK's own modules, nested jars and the like. */
  public static @Nullable File toFile(@Nullable URL url) {
    if (url == null || !url.getProtocol().equals("file")) {
      return null;
    }
    try {
      return new File(url.toURI());
    } catch (URISyntaxException | IllegalArgumentException unescaped) {
      return new File(url.getPath());
    }
  }

  /** Whether the class is a visible one of omp-agent.jar. Those name markers, but hold none. */
  public static boolean isOwnClass(String internalName) {
    return internalName.startsWith("omp/")
        && (internalName.indexOf('/', "omp/".length()) < 0
            || internalName.startsWith("omp/internal/")
            || internalName.startsWith("omp/agent/boot/"));
  }

  static @Nullable URL urlOf(@Nullable ProtectionDomain domain) {
    CodeSource source = domain == null ? null : domain.getCodeSource();
    return source == null ? null : source.getLocation();
  }
}
