package io.plimsoll.runtime.settings;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The jars that an operator has put in the plugins folder. */
public final class PluginJars {
  private PluginJars() {}

  /** Loads from them in the order of their names. A folder that is not there has none. */
  public static ClassLoader loader(Path folder, ClassLoader parent) throws IOException {
    List<URL> jars = new ArrayList<>();
    if (Files.isDirectory(folder)) {
      try (Stream<Path> files = Files.list(folder)) {
        for (Path file : files.sorted().toList()) {
          if (file.toString().toLowerCase(Locale.ROOT).endsWith(".jar")) {
            jars.add(file.toUri().toURL());
          }
        }
      }
    }
    return new URLClassLoader("plugins", jars.toArray(URL[]::new), parent);
  }
}
