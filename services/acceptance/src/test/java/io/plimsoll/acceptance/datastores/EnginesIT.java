package io.plimsoll.acceptance.datastores;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.ContainerApi;
import io.plimsoll.acceptance.fixture.Jars;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.StartsServers;
import io.plimsoll.acceptance.fixture.Workspace;
import io.plimsoll.testing.TestMariaDb;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.junit.jupiter.api.Test;

@StartsServers
class EnginesIT {
  private static final String[] ORDERS = {
    "CREATE TABLE orders (id int)", "INSERT INTO orders VALUES (1), (2), (3)"
  };

  private final Workspace workspace = Workspace.create();

  @Test
  void mariaDbSqliteDuckDbAndADriverInPluginsAreAllReadAndASerdeThereWritesTheVerdicts()
      throws Exception {
    createOrders("jdbc:sqlite:" + workspace.path("shop.sqlite"));
    createOrders("jdbc:duckdb:" + workspace.path("shop.duckdb"));
    createOrders("jdbc:h2:" + workspace.path("shop"));
    URI driver = org.h2.Driver.class.getProtectionDomain().getCodeSource().getLocation().toURI();
    workspace.write("plugins/h2.jar", Files.readAllBytes(Path.of(driver)));
    workspace.write("plugins/serde.jar", Jars.of(MarkingSerde.class));
    try (TestMariaDb mariaDb = TestMariaDb.create()) {
      mariaDb.execute(ORDERS);
      workspace.write(
          "plimsoll.yaml",
          """
          plimsoll:
            datastores:
              mariadb: {url: "%s", username: %s, password: %s}
              sqlite: {url: "jdbc:sqlite:shop.sqlite"}
              duckdb: {url: "jdbc:duckdb:shop.duckdb"}
              other: {url: "jdbc:h2:%s"}
            registry:
              serializer: io.plimsoll.acceptance.datastores.MarkingSerde
              deserializer: io.plimsoll.acceptance.datastores.MarkingSerde
              options: {final.byte: 42}
          """
              .formatted(
                  mariaDb.url(), mariaDb.name(), mariaDb.readerPassword(), workspace.path("shop")));
      try (Server server = workspace.serve("--config", "plimsoll.yaml")) {
        for (String datastore : List.of("mariadb", "sqlite", "duckdb", "other")) {
          ContainerApi orders = server.api().container(datastore, "orders");
          orders.addCheck("{comparison: 'Absolute Value', min: 3}");
          orders
              .tryCheck(
                  "{metric: 'sum', fail: {min: 6, max: 6}}", "{rule: 'compare', fields: ['id']}")
              .ok();

          assertThat(orders.load(orders.event()).texts("row_count", "outcome"))
              .as(datastore)
              .containsExactly("3", "passed");
          orders
              .tryCheck(
                  "{metric: 'row_count', fail: {min: 1}}",
                  "{rule: 'compare', filter: 'unheard > 0'}")
              .expect(422);
        }
        assertThat(server.program().err())
            .as("The driver logs each error unless told not to")
            .doesNotContain("42S22");
        assertThat(server.kafka().<byte[]>readAll("plimsoll.results", ByteArrayDeserializer.class))
            .isNotEmpty()
            .allSatisfy(value -> assertThat(value).endsWith(42));
      }
    }
  }

  private static void createOrders(String url) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      for (String sql : ORDERS) {
        statement.execute(sql);
      }
    }
  }
}
