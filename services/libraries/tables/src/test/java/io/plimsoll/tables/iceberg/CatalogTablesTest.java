package io.plimsoll.tables.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.containers.Commit;
import io.plimsoll.core.containers.CommitPage;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Series;
import io.plimsoll.tables.Lake;
import io.plimsoll.testing.tables.IcebergWarehouse;
import io.plimsoll.testing.tables.SampleTables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tables that a catalog keeps, read through it and by their folders. */
class CatalogTablesTest {
  private static final Schema IDS =
      new Schema(Types.NestedField.optional(1, "id", Types.LongType.get()));
  private static final Series SUM = Series.of(Metric.SUM, "id");

  @TempDir Path home;
  @AutoClose IcebergWarehouse warehouse;
  @AutoClose RestServer server;
  @AutoClose Lake lake;
  Table orders;
  Path file;

  @BeforeEach
  void createTable() throws IOException {
    Path folder = home.toRealPath().resolve("lake");
    warehouse = new IcebergWarehouse(folder, home.resolve("catalog.db"));
    server = new RestServer(warehouse.catalog());
    orders = warehouse.create("sales.eu.orders", IDS);
    file = folder.resolve("elsewhere/rows.parquet");
    SampleTables.copy(
        "expected/delta/ids",
        (path, bytes) -> SampleTables.into(folder).accept("elsewhere/rows.parquet", bytes));
    append();
  }

  @Test
  void aSyncListsTheTablesOfEveryNamespace() throws IOException {
    warehouse.create("sales.returns", IDS);
    open("credential", RestServer.CREDENTIAL, "token", "");

    assertThat(lake.sync()).containsExactly("sales.eu.orders table 1", "sales.returns table 1");
    assertThat(lake.answer("sales.refunds", SUM)).contains("has no table 'sales.refunds'");
    assertThat(lake.answer("orders", SUM)).contains("namespace.table");
  }

  @ParameterizedTest
  @CsvSource({"sales.eu.orders", "sales/eu/orders"})
  void aFileThatIsAddedTwiceCountsTwiceAndARollbackIsALoad(String name) throws IOException {
    open();
    assertThat(lake.answer(name, SUM)).isEqualTo("3160");
    long first = orders.currentSnapshot().snapshotId();
    String cursor = lake.commits(name, null).cursor();

    String load = append();
    orders.rewriteManifests().clusterBy(it -> 1).commit();
    orders.newAppend().commit();

    CommitPage page = lake.commits(name, cursor);
    assertThat(page.commits()).map(Commit::id).containsExactly(load);
    assertThat(lake.answer(name, Series.ROW_COUNT)).isEqualTo("160");
    assertThat(lake.answer(name, SUM)).isEqualTo("6320");

    orders.manageSnapshots().rollbackTo(first).commit();

    assertThat(lake.commits(name, page.cursor()).commits()).hasSize(1);
    assertThat(lake.answer(name, SUM)).isEqualTo("3160");
  }

  @Test
  void oldFilesHaveTheInitialValueOfAColumnThatWasAdded() throws IOException {
    open();
    orders.updateProperties().set("format-version", "3").commit();
    orders.updateSchema().addColumn("points", Types.IntegerType.get(), Literal.of(2)).commit();

    assertThat(lake.answer("sales.eu.orders", Series.of(Metric.SUM, "points"))).isEqualTo("160");
  }

  @Test
  void theFilesThatADroppedTableLeftInTheFolderDoNotCount() throws IOException {
    open();
    append();
    String cursor = lake.commits("sales/eu/orders", null).cursor();
    warehouse.catalog().dropTable(TableIdentifier.parse("sales.eu.orders"), false);
    try (Stream<Path> left = Files.list(lake.folder.resolve("sales/eu/orders/metadata"))) {
      left.forEach(it -> it.toFile().setLastModified(System.currentTimeMillis() - 60_000));
    }

    orders = warehouse.create("sales.eu.orders", IDS);
    String load = append();

    assertThat(lake.answer("sales/eu/orders", Series.ROW_COUNT)).isEqualTo("80");
    assertThat(lake.commits("sales/eu/orders", cursor).commits())
        .map(Commit::id)
        .containsExactly(load);
  }

  @Test
  void aFileOutsideTheDatastoreIsNeverRead() throws IOException {
    open();
    file = Files.copy(file, home.resolve("private.parquet"));
    append();

    assertThat(lake.answer("sales.eu.orders", SUM)).contains("outside the datastore's path");
  }

  @ParameterizedTest
  @CsvSource({
    "token, wrong-secret, refused the sign-in",
    "credential, monitor:wrong-secret, refused the sign-in",
    "warehouse, other, Check iceberg.uri and iceberg.warehouse",
    "uri, URL/other, Check iceberg.uri and iceberg.warehouse"
  })
  void aWrongSettingIsNamedAndNoSecretIs(String key, String value, String problem)
      throws IOException {
    open(
        "token",
        key.equals("credential") ? "" : RestServer.TOKEN,
        key,
        value.replace("URL", server.url()));

    assertThat(List.of(lake.sync().get(0), lake.answer("sales.eu.orders", SUM)))
        .allSatisfy(it -> assertThat(it).contains(problem).doesNotContain("secret"));
  }

  @Test
  void aCatalogThatIsDownIsNamed() throws IOException {
    open();
    server.close();

    assertThat(lake.sync())
        .containsExactly("The Iceberg catalog cannot be reached. Check iceberg.uri.");
  }

  private String append() {
    return IcebergWarehouse.append(orders, List.of(file), 80);
  }

  /** Takes keys and values. An empty value leaves a key out. */
  private void open(String... changes) throws IOException {
    Map<String, String> options =
        new HashMap<>(
            Map.of(
                "iceberg.uri",
                server.url(),
                "iceberg.warehouse",
                "shop",
                "iceberg.token",
                RestServer.TOKEN));
    for (int at = 0; at < changes.length; at += 2) {
      options.put("iceberg." + changes[at], changes[at + 1]);
    }
    options.values().removeIf(String::isEmpty);
    lake = new Lake(Lake.Kind.FOLDER, home, options);
  }
}
