package io.plimsoll.datastores.databases;

import static java.util.Objects.requireNonNull;

import io.plimsoll.core.containers.Credentials;
import io.plimsoll.datastores.DatastoreConfig;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;

/** A driver, and what it needs to connect. It prints nothing, since that holds the account. */
public final class DriverLogin {

  private final Driver driver;
  private final String url;
  private final Properties properties = new Properties();

  public DriverLogin(Driver driver, Credentials database) {
    this.driver = driver;
    url = database.url();
    properties.putAll(database.account());
  }

  /**
   * With the driver that takes the datastore's URL, whatever its dialect.
   *
   * @throws InvalidInputException if there is none
   */
  public static DriverLogin of(DatastoreConfig config) {
    Credentials database = config.credentials();
    return database.url().startsWith(PostgresUrl.PREFIX)
        ? PostgresUrl.login(database)
        : new DriverLogin(config.pluginDriver(), database);
  }

  /**
   * Sets a property, unless the URL or an earlier call has. Some drivers refuse to get one twice.
   */
  public DriverLogin withDefault(String name, Object value) {
    if (!urlSets(name)) {
      properties.putIfAbsent(name, value.toString());
    }
    return this;
  }

  public DriverLogin with(String name, Object value) {
    properties.setProperty(name, value.toString());
    return this;
  }

  /** Takes a property away, and gives its value. */
  public Optional<String> remove(String name) {
    return Optional.ofNullable((String) properties.remove(name));
  }

  public Optional<String> get(String name) {
    return Optional.ofNullable(properties.getProperty(name));
  }

  public boolean urlSets(String name) {
    return Pattern.compile("(?i)[?&;]" + Pattern.quote(name) + "=").matcher(url).find();
  }

  public boolean urlStartsWith(String prefix) {
    return url.startsWith(prefix);
  }

  public ClassLoader classLoader() {
    return driver.getClass().getClassLoader();
  }

  public Connection connect() throws SQLException {
    return requireNonNull(driver.connect(url, (Properties) properties.clone()));
  }
}
