package io.plimsoll.datastores.connectors.example;

import io.plimsoll.core.containers.Credentials;
import io.plimsoll.datastores.Connector;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.DatastoreConfig;
import io.plimsoll.datastores.connectors.standard.StandardCatalog;
import io.plimsoll.datastores.connectors.standard.StandardDialect;
import io.plimsoll.datastores.connectors.standard.StandardSyntax;
import io.plimsoll.datastores.databases.DatabaseDatastore;
import io.plimsoll.datastores.databases.DriverLogin;
import io.plimsoll.datastores.databases.TableName;
import io.plimsoll.datastores.sql.SqlSyntax;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.duckdb.DuckDBDriver;

/**
 * A whole dialect, from outside the main source: an engine with a catalog for each of some files.
 */
public final class AttachingConnector implements Connector {
  static final String PREFIX = "jdbc:attaching:";
  static final AtomicInteger CONNECTIONS_OPENED = new AtomicInteger();

  @Override
  public List<String> urlPrefixes() {
    return List.of(PREFIX);
  }

  @Override
  public Datastore open(DatastoreConfig config) {
    return new DatabaseDatastore(
        config,
        new AttachingDialect(Path.of(config.credentials().url().substring(PREFIX.length()))));
  }

  private static final class AttachingDialect extends StandardDialect {
    private final Path folder;

    AttachingDialect(Path folder) {
      super(
          new DriverLogin(new DuckDBDriver(), new Credentials("jdbc:duckdb:", null, null)),
          new StandardCatalog() {
            @Override
            public boolean spansCatalogs() {
              return true;
            }

            /** The engine refuses a bare schema that is named like a catalog. */
            @Override
            public String quote(TableName name) {
              return (name.catalog() == null ? "shop." : "") + super.quote(name);
            }
          });
      this.folder = folder;
    }

    @Override
    public Connection connect() throws SQLException {
      CONNECTIONS_OPENED.incrementAndGet();
      Connection connection = super.connect();
      try (Statement statement = connection.createStatement()) {
        statement.execute(
            """
            ATTACH '%1$s/shop.db' (READ_ONLY);
            ATTACH '%1$s/archive.db' AS "Archive" (READ_ONLY);
            ATTACH '%1$s/old.db' AS "v1.0" (READ_ONLY);
            USE shop
            """
                .formatted(folder));
      }
      connection.commit();
      return connection;
    }

    @Override
    public SqlSyntax syntax() {
      return new StandardSyntax() {
        @Override
        public String finds(String text, String pattern) {
          return "regexp_matches(%s, %s)".formatted(text, literal(pattern));
        }
      };
    }
  }
}
