package io.plimsoll.measurer.datastores.engines;

import io.plimsoll.core.input.InvalidInputException;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The JDBC drivers in a folder's jars, which are loaded when the first one is wanted. */
final class Plugins {
  /** A damaged jar can fail each time it is asked, without the search moving on. */
  private static final int MOST_FAILURES = 100;

  private final Path folder;
  private @Nullable ClassLoader loader;

  Plugins(Path folder) {
    this.folder = folder;
  }

  /**
   * Finds the driver that accepts a URL.
   *
   * @param scheme the start of the URL, which is all that a message may show of it
   */
  Driver driverFor(String url, String scheme) {
    Iterator<Driver> drivers = ServiceLoader.load(Driver.class, loader()).iterator();
    String remark = "";
    for (int failures = 0; failures < MOST_FAILURES; ) {
      try {
        if (!drivers.hasNext()) {
          break;
        }
        Driver driver = drivers.next();
        if (driver.acceptsURL(url)) {
          return driver;
        }
      } catch (ServiceConfigurationError | LinkageError | SQLException | RuntimeException e) {
        failures++;
        remark = ", where one driver fails to load: it may need other jars, or a newer Java";
      }
    }
    throw new InvalidInputException(
        "url",
        "starts with %s and no JDBC driver accepts it. Put the driver's jar in %s%s"
            .formatted(scheme, folder, remark));
  }

  /** It sees the JDK and the jars, so a driver's libraries cannot clash with Plimsoll's. */
  private ClassLoader loader() {
    if (loader == null) {
      loader = new URLClassLoader("plugins", jars(), ClassLoader.getPlatformClassLoader());
    }
    return loader;
  }

  private URL[] jars() {
    if (!Files.isDirectory(folder)) {
      return new URL[0];
    }
    try (Stream<Path> files = Files.list(folder)) {
      List<URL> jars = new ArrayList<>();
      for (Path file : files.sorted().toList()) {
        if (file.toString().toLowerCase(Locale.ROOT).endsWith(".jar")) {
          jars.add(file.toUri().toURL());
        }
      }
      return jars.toArray(URL[]::new);
    } catch (IOException e) {
      throw new InvalidInputException(
          "url", "needs a driver from " + folder + ", which cannot be read");
    }
  }
}
