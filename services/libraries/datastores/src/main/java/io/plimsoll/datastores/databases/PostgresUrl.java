package io.plimsoll.datastores.databases;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.plimsoll.core.containers.Credentials;
import io.plimsoll.core.input.InvalidInputException;
import java.net.URLDecoder;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A JDBC URL, taken apart so that its parameters can be overridden and are never logged. */
public final class PostgresUrl {

  public static final String PREFIX = "jdbc:postgresql:";
  private static final String HOST = "(?:[\\w.-]+|\\[[\\w:.%]+])(?::\\d{1,5})?";
  private static final String ESCAPE = "%\\p{XDigit}{2}";

  // The driver logs a URL that it cannot parse, password and all, so it is shown only this shape.
  private static final Pattern SHAPE =
      Pattern.compile(
          "(jdbc:postgresql://%1$s(?:,%1$s)*/(?:[^/?%%;=&]|%2$s)*+)(?:\\?((?:[^%%]|%2$s)*+))?"
              .formatted(HOST, ESCAPE));

  private static final Pattern PARAMETER = Pattern.compile("([^&=]+)=?([^&]*)");

  private PostgresUrl() {}

  /** The account replaces the one in the URL. */
  public static DriverLogin login(Credentials database) {
    Driver driver = newDriver();
    Matcher shape = SHAPE.matcher(database.url());
    if (!shape.matches() || !accepts(driver, shape.group(1))) {
      throw new InvalidInputException(
          "url", "must be a PostgreSQL JDBC URL, such as jdbc:postgresql://host:5432/database");
    }
    DriverLogin login = new DriverLogin(driver, new Credentials(shape.group(1), null, null));
    Matcher parameter = PARAMETER.matcher(requireNonNullElse(shape.group(2), ""));
    while (parameter.find()) {
      login.with(parameter.group(1), URLDecoder.decode(parameter.group(2), UTF_8));
    }
    database.account().forEach((name, value) -> login.with(name.toString(), value));
    return login.with("logServerErrorDetail", false);
  }

  /**
   * Not through DriverManager, which does not see the drivers of another class loader. By name, as
   * the driver's package has annotations whose classes Quarkus leaves out, which fails the linter.
   */
  private static Driver newDriver() {
    try {
      return Class.forName("org.postgresql.Driver")
          .asSubclass(Driver.class)
          .getConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("The PostgreSQL driver is missing", e);
    }
  }

  private static boolean accepts(Driver driver, String address) {
    try {
      return driver.acceptsURL(address);
    } catch (SQLException e) {
      return false;
    }
  }
}
