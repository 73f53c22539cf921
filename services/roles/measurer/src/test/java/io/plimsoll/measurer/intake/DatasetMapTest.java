package io.plimsoll.measurer.intake;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.Credentials;
import io.plimsoll.core.containers.DatastoreKind;
import io.plimsoll.core.containers.FileLocation;
import io.plimsoll.core.containers.KnownDatastores;
import io.plimsoll.runtime.settings.DatastoreAccess;
import io.plimsoll.runtime.settings.DatastoreSettings;
import io.plimsoll.wire.messages.Dataset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatasetMapTest {
  private static final Map<String, DatastoreAccess> ACCESS =
      Map.ofEntries(
          Map.entry(
              "warehouse", database("jdbc:postgresql://DB.example.com/shop?user=a&password=b")),
          Map.entry("cluster", database("jdbc:postgresql://one:5433,two:5434/big%20shop")),
          Map.entry("local", database("jdbc:postgresql://127.0.0.1:5432/shop")),
          Map.entry("sales", database("jdbc:postgresql://replica/shop")),
          Map.entry("maria", database("jdbc:mariadb://maria/shop")),
          Map.entry("whole", database("jdbc:mysql://mysql:3307/")),
          Map.entry("trino", database("jdbc:trino://trino:8080/hive/web")),
          Map.entry(
              "mssql", database("jdbc:sqlserver://mssql:1433;encrypt=true;databaseName=shop")),
          Map.entry("duck", database("jdbc:duckdb:/data/shop.duckdb")),
          Map.entry("snow", database("jdbc:snowflake://acme.snowflakecomputing.com/?db=SHOP")),
          Map.entry("frost", database("jdbc:snowflake://xy12345.eu-west-1.snowflakecomputing.com")),
          Map.entry(
              "big",
              database(
                  "jdbc:bigquery://https://www.googleapis.com/bigquery/v2:443;ProjectId=my-shop;OAuthType=3")),
          Map.entry(
              "red",
              database("jdbc:postgresql://main.c1x9.eu-west-1.redshift.amazonaws.com:5439/dev")),
          Map.entry(
              "bricks",
              database(
                  "jdbc:databricks://dbc-1.cloud.databricks.com:443/default;ConnCatalog=main")),
          Map.entry("spark", database("jdbc:hive2://spark/default")),
          Map.entry("click", database("jdbc:ch:https://click:8443/shop")),
          Map.entry("lake", folder("/data/lake")),
          Map.entry("landing", folder("s3://landing/exports/")),
          Map.entry("raw", folder("/data/lake/raw")));

  static final DatastoreSettings SETTINGS =
      new DatastoreSettings(
          KnownDatastores.of(kinds()),
          ACCESS,
          Map.of(
              "warehouse", List.of("postgres://bouncer:6432"),
              "sales", List.of("postgres://db.example.com/shop.sales"),
              "snow", List.of("snowflake://acme-main/SHOP"),
              "lake", List.of("s3://bucket/lake/", "/mnt/lake"),
              "partner", List.of("bigquery/acme")),
          Path.of("."),
          Path.of("plugins"));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      postgres://db.example.com:5432       | shop.public.orders          | warehouse/public.orders
      postgresql://db.example.com          | shop.public.orders          | warehouse/public.orders
      postgres://db.example.com:5432       | shop.orders                 | warehouse/public.orders
      postgres://db.example.com:5432       | shop."Old"."Big orders"     | warehouse/Old.Big orders
      postgres://db.example.com:5432       | shop.v1\\.2.größe           | warehouse/"v1.2".größe
      postgres://db.example.com:5432       | "shop"."public"."orders"    | warehouse/public.orders
      postgres://db.example.com:5432       | SHOP.PUBLIC.ORDERS          | warehouse/PUBLIC.ORDERS
      postgres://db.example.com:5432       | "SHOP".public.orders        |
      postgres://db.example.com:5432       | "shop.public".orders        |
      postgres://db.example.com:5432       | "shop"."sales"."orders"     | sales/sales.orders
      mssql://mssql                        | [shop].[dbo].[orders]       | mssql/dbo.orders
      mysql://maria:3306                   | `shop`.`orders`             | maria/shop.orders
      snowflake://acme-main                | shop.public.orders          | snow/public.orders
      snowflake://acme                     | SHOP.PUBLIC.ORDERS          | snow/PUBLIC.ORDERS
      snowflake://acme                     | OTHER.PUBLIC.ORDERS         |
      snowflake://xy12345.eu-west-1.aws    | SHOP.PUBLIC.ORDERS          | frost/SHOP.PUBLIC.ORDERS
      bigquery                             | my-shop.sales.orders        | big/sales.orders
      redshift://main.eu-west-1:5439       | dev.public.orders           | red/public.orders
      redshift://main.us-east-1:5439       | dev.public.orders           |
      databricks://dbc-1.cloud.databricks.com | main.sales.orders        | bricks/sales.orders
      hive://spark:10000                   | sales.orders                | spark/sales.orders
      clickhouse://click:8443              | shop.orders                 | click/orders
      duckdb:///data/shop.duckdb           | "shop"."main"."orders"      | duck/main.orders
      postgres://db.example.com:5433       | shop.public.orders          |
      postgres://db.example.com:5432       | shopping.public.orders      |
      postgres://db.example.com:5432       | shop                        |
      mysql://db.example.com:5432          | shop.orders                 |
      postgres://bouncer:6432              | pooled.public.orders        | warehouse/public.orders
      postgres://db.example.com:5432       | shop.sales.orders           | sales/sales.orders
      postgres://two:5434                  | big shop.public.orders      | cluster/public.orders
      postgres://three:1,one:5433          | big shop.public.orders      | cluster/public.orders
      postgres://localhost:5432            | shop.public.orders          | local/public.orders
      mysql://maria:3306                   | shop.orders                 | maria/shop.orders
      mysql://maria:3306                   | shop.`orders`               | maria/shop.orders
      mysql://maria:3306                   | other.orders                |
      mysql://mysql:3307                   | other.orders                | whole/other.orders
      trino://trino:8080                   | hive.web.visits             | trino/web.visits
      sqlserver://mssql:1433               | shop.dbo.orders             | mssql/dbo.orders
      mssql://mssql:1433                   | shop.dbo.orders             | mssql/dbo.orders
      mssql://mssql                        | shop.dbo.orders             | mssql/dbo.orders
      sqlserver://mssql:1433               | other.dbo.orders            |
      duckdb:///data/shop.duckdb           | shop.main.orders            | duck/main.orders
      snowflake://acme-main                | SHOP.PUBLIC.ORDERS          | snow/PUBLIC.ORDERS
      bigquery                             | acme.sales.orders           | partner/sales.orders
      file                                 | /data/lake/orders.csv       | lake/orders.csv
      file                                 | file:///data/lake/a/b.csv   | lake/a/b.csv
      file://localhost                     | /data/lake/orders/          | lake/orders
      file://elsewhere                     | /data/lake/orders           |
      file                                 | /data/lake/orders/dt=1/h=2  | lake/orders
      file                                 | /data/lake/o/part-0.parquet | lake/o
      file                                 | /data/lake/a=b.csv          | lake/a=b.csv
      file                                 | /data/lake                  | lake/.
      file                                 | /data/lake/raw/orders       | raw/orders
      file                                 | /data/lake.old/orders       |
      file                                 | /data/lake/../secret.csv    |
      file                                 | /mnt/lake/orders            | lake/orders
      s3a://bucket                         | lake/orders                 | lake/orders
      s3://bucket                          | /lake/orders                | lake/orders
      s3://landing                         | exports/orders/dt=1         | landing/orders
      s3a://landing                        | /exports/a.csv              | landing/a.csv
      s3://landing                         | exports2/a.csv              |
      inmemory://                          | scratch                     |
      """)
  void aDatasetIsTheContainerThatASyncWouldList(String namespace, String name, String container) {
    assertThat(containerOf(new Dataset(namespace, name))).isEqualTo(container);
  }

  @Test
  void aSymlinkCountsWhenTheDatasetsOwnNameMapsToNothing() {
    List<Dataset> table = List.of(new Dataset("postgres://db.example.com", "shop.public.orders"));

    assertThat(containerOf(new Dataset("hdfs://node", "/orders", table)))
        .isEqualTo("warehouse/public.orders");
    assertThat(containerOf(new Dataset("file", "/data/lake/orders", table)))
        .isEqualTo("lake/orders");
  }

  @Test
  void aNameThatNoContainerCanHaveMapsToNothing() {
    assertThat(List.of("a\nb", "a\0b", "a".repeat(2_000), "a\\.".repeat(500_000)))
        .map(name -> containerOf(new Dataset("postgres://bouncer:6432", "shop.public." + name)))
        .containsOnlyNulls();
  }

  private static String containerOf(Dataset dataset) {
    return new DatasetMap(SETTINGS)
        .containerOf(dataset, datastore -> true)
        .map(ContainerName::toString)
        .orElse(null);
  }

  private static Map<String, DatastoreKind> kinds() {
    Map<String, DatastoreKind> kinds = new HashMap<>(Map.of("partner", DatastoreKind.PUSH));
    ACCESS.forEach(
        (name, access) ->
            kinds.put(name, access.files() == null ? DatastoreKind.DATABASE : DatastoreKind.FILES));
    return kinds;
  }

  private static DatastoreAccess database(String url) {
    return new DatastoreAccess(
        new Credentials(url, null, null), null, 1, Duration.ZERO, Duration.ZERO, true, 1);
  }

  private static DatastoreAccess folder(String path) {
    return new DatastoreAccess(
        null, FileLocation.of(path), 1, Duration.ZERO, Duration.ZERO, true, 1);
  }
}
