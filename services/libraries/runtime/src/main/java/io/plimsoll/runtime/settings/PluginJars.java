package io.plimsoll.runtime.settings;

import io.plimsoll.core.input.InvalidInputException;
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

  /**
   * Lets this thread, and those that it starts, find their classes by name, as Kafka's clients do.
   * Their resources stay hidden, so that no library takes up a jar's services unasked.
   */
  public static void showToThread(Path folder) {
    ClassLoader usual = Thread.currentThread().getContextClassLoader();
    try {
      ClassLoader plugins = loader(folder, usual);
      Thread.currentThread()
          .setContextClassLoader(
              new ClassLoader("plugin-classes", usual) {
                @Override
                protected Class<?> findClass(String name) throws ClassNotFoundException {
                  return plugins.loadClass(name);
                }
              });
    } catch (IOException e) {
      throw new InvalidInputException("plimsoll.plugins-dir", "cannot be read");
    }
  }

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
