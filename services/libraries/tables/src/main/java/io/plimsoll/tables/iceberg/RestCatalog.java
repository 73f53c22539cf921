package io.plimsoll.tables.iceberg;

import static java.util.Objects.requireNonNullElse;

import io.plimsoll.core.containers.CommitPage;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.UnreadableException;
import io.plimsoll.datastores.sql.SqlSession;
import io.plimsoll.datastores.storage.StorageView;
import io.plimsoll.datastores.tables.LakeCatalog;
import io.plimsoll.datastores.tables.LakeTable;
import io.plimsoll.datastores.tables.TableFolder;
import io.plimsoll.datastores.tables.TableSnapshot;
import io.plimsoll.tables.LibraryFailures;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.apache.commons.io.IOUtils;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.SessionCatalog.SessionContext;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.ForbiddenException;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NotAuthorizedException;
import org.apache.iceberg.inmemory.InMemoryFileIO;
import org.apache.iceberg.rest.HTTPClient;
import org.apache.iceberg.rest.RESTSessionCatalog;
import org.apache.iceberg.rest.RESTUtil;
import org.jspecify.annotations.Nullable;

/**
 * An Iceberg REST catalog. It is asked only for names and metadata: the files are read from the
 * datastore's own storage, with the datastore's own keys.
 */
final class RestCatalog implements LakeCatalog {
  /** Of its options. The rest of each is the name that Iceberg's clients give the property. */
  static final String PREFIX = "iceberg.";

  private static final Map<String, String> LIMITS =
      Map.of(
          "rest.client.connection-timeout-ms", "5000",
          "rest.client.socket-timeout-ms", "60000",
          "rest.client.max-retries", "1",
          "rest-metrics-reporting-enabled", "false");

  private final Map<String, String> properties = new HashMap<>(LIMITS);
  private final SessionContext session = SessionContext.createEmpty();
  private @Nullable RESTSessionCatalog client;
  private boolean closed;

  RestCatalog(Map<String, String> options) {
    options.forEach(
        (key, value) -> {
          if (key.startsWith(PREFIX)) {
            properties.put(key.substring(PREFIX.length()), value);
          }
        });
  }

  @Override
  public List<String> tableNames() {
    return ask("", this::tablesIn);
  }

  @Override
  public LakeTable table(String name, StorageView storage) {
    return new LakeTable() {
      @Override
      public TableSnapshot snapshot(SqlSession duckDb, @Nullable TableSnapshot earlier)
          throws IOException {
        TableMetadata metadata = load(name);
        TableFolder folder =
            new TableFolder(storage, new TableFolder(storage, "").locate(metadata.location()));
        try {
          return new SnapshotReader(
                  metadata,
                  new IcebergStorage(folder, metadata.location()),
                  requireNonNullElse(metadata.metadataFileLocation(), metadata.location()))
              .read(earlier);
        } catch (RuntimeException e) {
          throw LibraryFailures.explained(e, folder);
        }
      }

      @Override
      public CommitPage commitsAfter(@Nullable String cursor) {
        return new History(load(name)).after(cursor);
      }
    };
  }

  @Override
  public synchronized void close() {
    closed = true;
    disconnect(client);
  }

  private TableMetadata load(String name) {
    if (!name.matches("[^.]+(\\.[^.]+)+")) {
      throw CatalogFailures.noTable(name);
    }
    return ask(
        name,
        catalog -> {
          if (catalog.loadTable(session, TableIdentifier.parse(name))
              instanceof HasTableOperations table) {
            return table.operations().current();
          }
          throw CatalogFailures.noTable(name);
        });
  }

  /** A namespace that is closed to the account, or is gone, must not hide the others. */
  private List<String> tablesIn(RESTSessionCatalog catalog) {
    Set<String> names = new TreeSet<>();
    Deque<Namespace> left = new ArrayDeque<>(catalog.listNamespaces(session, Namespace.empty()));
    Set<Namespace> seen = new HashSet<>(left);
    for (Namespace each = left.poll(); each != null; each = left.poll()) {
      try {
        catalog.listTables(session, each).stream()
            .map(TableIdentifier::toString)
            .filter(Datastore::isValidName)
            .forEach(names::add);
        catalog.listNamespaces(session, each).stream().filter(seen::add).forEach(left::add);
      } catch (ForbiddenException | NoSuchNamespaceException closedOrGone) {
        continue;
      }
      if (names.size() + seen.size() > Datastore.MAX_DISCOVERED) {
        throw new UnreadableException("The catalog has over 250,000 tables.");
      }
    }
    return List.copyOf(names);
  }

  /** After a refusal it signs in anew, since a token that could not be renewed stays expired. */
  private <T> T ask(String table, Function<RESTSessionCatalog, T> question) {
    RESTSessionCatalog catalog = connected();
    try {
      return question.apply(catalog);
    } catch (RuntimeException e) {
      if (e instanceof NotAuthorizedException) {
        disconnect(catalog);
      }
      throw CatalogFailures.of(e, table);
    }
  }

  private synchronized RESTSessionCatalog connected() {
    if (closed) {
      throw UnreadableException.closed();
    }
    if (client == null) {
      RESTSessionCatalog opened =
          new RESTSessionCatalog(
              config ->
                  HTTPClient.builder(config)
                      .uri(config.get("uri"))
                      .withHeaders(RESTUtil.configHeaders(config))
                      .build(),
              (context, config) -> new InMemoryFileIO());
      try {
        opened.initialize("plimsoll", properties);
      } catch (RuntimeException e) {
        IOUtils.closeQuietly(opened);
        throw CatalogFailures.ofConnecting(e);
      }
      client = opened;
    }
    return client;
  }

  @SuppressWarnings("ReferenceEquality")
  private synchronized void disconnect(@Nullable RESTSessionCatalog used) {
    if (client == used) {
      IOUtils.closeQuietly(client);
      client = null;
    }
  }
}
