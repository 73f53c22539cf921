package io.plimsoll.datastores.connectors.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.plimsoll.core.input.InvalidInputException;
import java.net.URLDecoder;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A JDBC URL, taken apart so that its parameters can be overridden and are never logged. */
final class PostgresUrl {
  private static final String HOST = "(?:[\\w.-]+|\\[[\\w:.%]+])(?::\\d{1,5})?";
  private static final String ESCAPE = "%\\p{XDigit}{2}";

  // The driver logs a URL that it cannot parse, password and all, so it is shown only this shape.
  private static final Pattern SHAPE =
      Pattern.compile(
          "(jdbc:postgresql://%1$s(?:,%1$s)*/(?:[^/?%%;=&]|%2$s)*+)(?:\\?((?:[^%%]|%2$s)*+))?"
              .formatted(HOST, ESCAPE));

  private static final Pattern PARAMETER = Pattern.compile("([^&=]+)=?([^&]*)");

  private final String address;
  private final String query;

  private PostgresUrl(String address, String query) {
    this.address = address;
    this.query = query;
  }

  static PostgresUrl parse(String url, Driver driver) {
    Matcher shape = SHAPE.matcher(url);
    if (!shape.matches() || !accepts(driver, shape.group(1))) {
      throw new InvalidInputException(
          "url", "must be a PostgreSQL JDBC URL, such as jdbc:postgresql://host:5432/database");
    }
    return new PostgresUrl(shape.group(1), requireNonNullElse(shape.group(2), ""));
  }

  /** The URL without its parameters. */
  String address() {
    return address;
  }

  Properties parameters() {
    Properties parameters = new Properties();
    Matcher parameter = PARAMETER.matcher(query);
    while (parameter.find()) {
      parameters.setProperty(parameter.group(1), URLDecoder.decode(parameter.group(2), UTF_8));
    }
    return parameters;
  }

  private static boolean accepts(Driver driver, String address) {
    try {
      return driver.acceptsURL(address);
    } catch (SQLException e) {
      return false;
    }
  }
}
