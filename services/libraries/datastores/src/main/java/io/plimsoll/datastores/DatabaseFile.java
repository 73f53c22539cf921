package io.plimsoll.datastores;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.plimsoll.core.input.InvalidInputException;
import java.net.URLDecoder;
import java.nio.file.Path;

/** The file that the URL of an embedded engine names. */
final class DatabaseFile {
  private DatabaseFile() {}

  /** Options are refused, since Plimsoll decides how the file is opened. */
  static Path named(String url, Path base) {
    int colon = url.indexOf(':', "jdbc:".length());
    String path = url.substring(colon + 1).replaceFirst("\\?mode=ro$", "");
    try {
      if (path.startsWith("file:")) {
        path = URLDecoder.decode(path.replaceFirst("^file:(//)?", "").replace("+", "%2B"), UTF_8);
      }
      if (!path.matches("|:.*|\\w{2,}:.*|.*[?;].*")) {
        return base.resolve(path).toAbsolutePath().normalize();
      }
    } catch (IllegalArgumentException notAPath) {
      // Its message would quote the URL.
    }
    throw new InvalidInputException(
        "url",
        "must name a file and no options, such as %s./shop.db"
            .formatted(url.substring(0, colon + 1)));
  }
}
