package io.plimsoll.datastores.connectors;

import static io.plimsoll.datastores.DatastoreContract.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.plimsoll.core.containers.Credentials;
import io.plimsoll.datastores.Connectors;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.DatastoreFolders;
import io.plimsoll.datastores.DriverPlugins;
import io.plimsoll.datastores.QueryLimits;
import io.plimsoll.datastores.databases.DatabaseDatastore;
import io.plimsoll.datastores.databases.Dialect;
import io.plimsoll.datastores.databases.DriverLogin;
import io.plimsoll.datastores.sql.Feature;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.time.Clock;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * The contract on a warehouse that .ci/engines has started. Each test has a schema of its own. The
 * names of the subclasses keep them out of an ordinary build.
 */
abstract class WarehouseContract extends EngineContract {

  private static final AtomicLong SCHEMAS = new AtomicLong(System.currentTimeMillis());

  /** By the server's URL. They are kept for all tests, since each costs a round trip or more. */
  private static final Map<String, Connection> OWNERS = new HashMap<>();

  private static final Map<String, Set<Feature>> PASSED = new HashMap<>();
  private static final Map<String, Driver> DRIVERS = new HashMap<>();

  protected String database;

  /** As in {@code PLIMSOLL_TEST_TRINO_URL}. */
  protected abstract String engineName();

  protected abstract Dialect dialect(DriverLogin login, QueryLimits limits);

  /** With {@code %s} for the schema. */
  protected String urlForm() {
    return setting(engineName() + "_URL");
  }

  protected String firstSchema() {
    return "default";
  }

  @BeforeEach
  void startAfresh() throws SQLException {
    database = "t" + SCHEMAS.incrementAndGet();
    createAndUseSchema();
  }

  @AfterEach
  void dropSchema() throws SQLException {
    dropSchema(database);
  }

  protected void dropSchema(String name) throws SQLException {
    execute("DROP SCHEMA " + name + " CASCADE");
  }

  protected void createAndUseSchema() throws SQLException {
    execute("CREATE SCHEMA " + database, "USE " + database);
  }

  @Override
  protected Credentials owner() {
    return new Credentials(urlForm().formatted(database), null, null);
  }

  @Override
  protected String schema() {
    return database + ".";
  }

  @Override
  protected boolean hasIndexes() {
    return false;
  }

  @Override
  protected Connectors connectors() {
    return new Connectors(new DatastoreFolders(home, Path.of(setting("PLUGINS")), home));
  }

  @Override
  protected Datastore open(Credentials account, QueryLimits limits, Clock now) {
    return new DatabaseDatastore(
        "shop",
        dialect(login(account), limits),
        limits,
        now,
        PASSED.computeIfAbsent(urlForm(), url -> ConcurrentHashMap.newKeySet()));
  }

  protected DriverLogin login(Credentials account) {
    return new DriverLogin(driver(), account);
  }

  /** Closing it does nothing. */
  @Override
  protected Connection connectAsOwner() throws SQLException {
    if (!OWNERS.containsKey(urlForm())) {
      OWNERS.put(urlForm(), driver().connect(urlForm().formatted(firstSchema()), new Properties()));
    }
    Connection shared = OWNERS.get(urlForm());
    InvocationHandler handler =
        (proxy, method, arguments) ->
            method.getName().equals("close") ? null : method.invoke(shared, arguments);
    return (Connection)
        Proxy.newProxyInstance(
            getClass().getClassLoader(), new Class<?>[] {Connection.class}, handler);
  }

  @Test
  void theUrlsSchemeChoosesTheDialectAndItsDriver() throws SQLException {
    createOrders();
    try (Datastore datastore = connectors().openDatabase("shop", owner(), LIMITS, clock)) {
      assertThat(datastore.diagnose().get(0).detail())
          .contains("in the dialect " + engineName().toLowerCase(Locale.ROOT));
    }
  }

  @Test
  void aDatabaseThatDoesNotExistIsNamedAtOnce() {
    Credentials wrong = new Credentials(wrongDatabase(), null, null);
    try (Datastore datastore = open(wrong, LIMITS)) {
      assertFails(datastore, "orders", "no such database");
    }
  }

  protected String wrongDatabase() {
    return urlForm().formatted("nowhere");
  }

  protected static String setting(String name) {
    String value = System.getenv("PLIMSOLL_TEST_" + name);
    assumeTrue(value != null, "Run .ci/engines, which sets PLIMSOLL_TEST_" + name);
    return value;
  }

  private Driver driver() {
    return DRIVERS.computeIfAbsent(
        urlForm(),
        url ->
            new DriverPlugins(Path.of(setting("PLUGINS"))).driverFor(url.formatted(firstSchema())));
  }
}
