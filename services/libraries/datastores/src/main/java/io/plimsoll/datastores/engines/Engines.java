package io.plimsoll.datastores.engines;

import io.plimsoll.core.containers.Credentials;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.QueryLimits;
import io.plimsoll.datastores.databases.DatabaseDatastore;
import io.plimsoll.datastores.databases.Dialect;
import io.plimsoll.datastores.engines.duckdb.DuckDbDialect;
import io.plimsoll.datastores.engines.mysql.MySqlDialect;
import io.plimsoll.datastores.engines.postgres.PostgresDialect;
import io.plimsoll.datastores.engines.sqlite.SqliteDialect;
import io.plimsoll.datastores.engines.standard.StandardDialect;
import java.time.Clock;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Opens databases of any kind. */
public final class Engines {
  private static final Pattern SCHEME = Pattern.compile("jdbc:([\\w-]{1,40}):");

  private final DatastoreFolders folders;
  private final DriverPlugins plugins;

  public Engines(DatastoreFolders folders) {
    this.folders = folders;

    plugins = new DriverPlugins(folders.plugins());
  }

  /**
   * Connects to nothing yet.
   *
   * @throws InvalidInputException for the field {@code url}, which it never quotes
   */
  public Datastore open(String name, Credentials database, QueryLimits limits, Clock clock) {
    String url = database.url();
    Matcher scheme = SCHEME.matcher(url);
    if (!scheme.lookingAt()) {
      throw new InvalidInputException(
          "url", "must be a JDBC URL, such as jdbc:postgresql://host:5432/database");
    }

    Dialect dialect =
        switch (scheme.group(1)) {
          case "postgresql" -> new PostgresDialect(database, limits);
          case "mariadb", "mysql" -> new MySqlDialect(database, limits);
          case "sqlite" -> new SqliteDialect(DatabaseFile.named(url, folders.base()));
          case "duckdb" ->
              new DuckDbDialect(DatabaseFile.named(url, folders.base()), folders.spillOf(name));
          default -> new StandardDialect(plugins.driverFor(url, scheme.group()), database);
        };
    return new DatabaseDatastore(name, dialect, limits, clock);
  }
}
