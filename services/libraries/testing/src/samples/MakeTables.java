import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.GenericFileWriterFactory;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.EqualityDeleteWriter;
import org.apache.iceberg.encryption.EncryptedFiles;
import org.apache.iceberg.spark.Spark3Util;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Writes the sample tables. Beside them it leaves each one's rows as Spark reads them, in plain
 * Parquet, and its count and its sum of ids after each step.
 */
public class MakeTables {
  /** A mount point, so that the metadata has no path of the machine. */
  static final String ROOT = "viewfs://samples/lake/";

  static final String COLUMNS =
      """
      (id BIGINT, ordered_at TIMESTAMP, country STRING, amount DECIMAL(10,2), quantity INT,
       buyer STRUCT<age: INT, city: STRING>, items ARRAY<STRUCT<sku: STRING>>, tags MAP<STRING, INT>)
      """;

  static final List<String> STEPS = new ArrayList<>();
  static SparkSession spark;
  static Path folder;
  static String name;
  static String table;

  public static void main(String[] arguments) throws Exception {
    folder = Path.of(arguments[0]);
    spark =
        SparkSession.builder()
            .master("local[1]")
            .config("spark.ui.enabled", false)
            .config("spark.log.level", "ERROR")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.sql.shuffle.partitions", 1)
            .config("spark.sql.codegen.wholeStage", false)
            .config("spark.databricks.delta.snapshotPartitions", 1)
            .config(
                "spark.hadoop.fs.viewfs.mounttable.samples.link./lake", folder.toUri().toString())
            .config(
                "spark.sql.extensions",
                "io.delta.sql.DeltaSparkSessionExtension,"
                    + "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions")
            .config(
                "spark.sql.catalog.spark_catalog",
                "org.apache.spark.sql.delta.catalog.DeltaCatalog")
            .config("spark.sql.catalog.ice", "org.apache.iceberg.spark.SparkCatalog")
            .config("spark.sql.catalog.ice.type", "hadoop")
            .config("spark.sql.catalog.ice.cache-enabled", false)
            .config("spark.sql.catalog.ice.warehouse", ROOT)
            .getOrCreate();
    delta();
    iceberg();
    Files.write(folder.resolve("expected/steps.csv"), STEPS);
    spark.stop();
  }

  static void delta() throws Exception {
    create(
        "delta/mapped",
        "PARTITIONED BY (country)",
        "'delta.columnMapping.mode' = 'name', 'delta.enableDeletionVectors' = true, 'delta.checkpointInterval' = 4");
    insert(0, 60, "");
    run("DELETE FROM %s WHERE id %% 7 = 0");
    run("ALTER TABLE %s RENAME COLUMN quantity TO units");
    run("ALTER TABLE %s RENAME COLUMN buyer.city TO town");
    run("ALTER TABLE %s ADD COLUMN coupon STRING");
    insert(60, 80, ", 'SAVE'");
    run("UPDATE %s SET amount = amount + 1 WHERE id %% 10 = 1");
    run("OPTIMIZE %s WHERE country = 'GB'");
    finish();

    create(
        "delta/plain",
        "PARTITIONED BY (country)",
        "'delta.enableTypeWidening' = true, 'delta.checkpointPolicy' = 'v2', 'delta.checkpointInterval' = 3");
    insert(0, 60, "");
    run("DELETE FROM %s WHERE id < 9 AND country = 'GB'");
    run("ALTER TABLE %s ALTER COLUMN quantity TYPE BIGINT");
    insert(60, 80, "");
    finish();

    create("delta/ids", "", "'delta.columnMapping.mode' = 'id'");
    insert(0, 60, "");
    run("ALTER TABLE %s DROP COLUMN tags");
    run("ALTER TABLE %s ADD COLUMN tags MAP<STRING, INT>");
    insert(60, 80, "");
    finish();
  }

  static void iceberg() throws Exception {
    String mergeOnRead =
        ", 'write.delete.mode' = 'merge-on-read', 'write.update.mode' = 'merge-on-read'";
    create(
        "iceberg/deletes",
        "PARTITIONED BY (country)",
        "'format-version' = 2, 'write.spark.fanout.enabled' = true" + mergeOnRead);
    insert(0, 60, "");
    run("DELETE FROM %s WHERE id %% 7 = 0");
    run("ALTER TABLE %s RENAME COLUMN quantity TO units");
    run("ALTER TABLE %s RENAME COLUMN items.element.sku TO code");
    // Only 4 and 10 are in this partition, and 61 is written later.
    deleteByValue("a b/c+d", 2, 4, 10, 61);
    run("ALTER TABLE %s ADD COLUMN coupon STRING");
    insert(60, 80, ", 'SAVE'");
    run(
        "CALL ice.system.rewrite_data_files(table => '%s', where => 'country = \"GB\"', options => map('rewrite-all', 'true'))");
    finish();

    create(
        "iceberg/vectors",
        "PARTITIONED BY (days(ordered_at))",
        "'format-version' = 3" + mergeOnRead);
    insert(0, 60, "");
    run("DELETE FROM %s WHERE id %% 7 = 0");
    run("ALTER TABLE %s ALTER COLUMN quantity TYPE BIGINT");
    run("ALTER TABLE %s DROP COLUMN tags");
    run("ALTER TABLE %s ADD COLUMN tags MAP<STRING, INT>");
    insert(60, 80, "");
    run("UPDATE %s SET amount = amount + 1 WHERE id %% 10 = 1");
    finish();

    create("iceberg/plain", "PARTITIONED BY (country)", "'format-version' = 1");
    // Files that were taken in as they were have neither field ids nor the partition's column.
    String adopted = ROOT + name + "/adopted";
    spark.conf().set("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS");
    spark
        .sql(rows(0, 60, "") + " WHERE id % 3 = 0")
        .write()
        .partitionBy("country")
        .parquet(adopted);
    run("CALL ice.system.add_files('%s', '`parquet`.`" + adopted + "`')");
    run("ALTER TABLE %s RENAME COLUMN quantity TO units");
    insert(60, 80, "");
    run("DELETE FROM %s WHERE id = 61");
    finish();

    create("iceberg/orc", "", "'write.format.default' = 'orc'");
    insert(0, 2, "");
  }

  static void create(String path, String partitions, String properties) throws Exception {
    name = path;
    String format = path.split("/")[0];
    table =
        format.equals("delta")
            ? "delta.`" + folder.resolve(path) + "`"
            : "ice." + path.replace('/', '.');
    run(
        "CREATE TABLE %s "
            + COLUMNS
            + " USING "
            + format
            + " "
            + partitions
            + " TBLPROPERTIES ("
            + properties
            + ")");
  }

  /** Twenty rows a day from 1 March 2026, in three countries of which one is NULL. */
  static String rows(int from, int to, String more) {
    return """
        SELECT id, timestamp_seconds(1772323200 + id * 4320) AS ordered_at,
          CASE id %% 3 WHEN 0 THEN 'GB' WHEN 1 THEN 'a b/c+d' END AS country,
          CAST(id * 1.25 AS DECIMAL(10,2)) AS amount, CAST(nullif(id %% 5, 0) AS INT) AS quantity,
          IF(id %% 11 = 0, NULL, named_struct('age', CAST(20 + id %% 9 AS INT), 'city', 'c' || id %% 4)) AS buyer,
          array(named_struct('sku', 's' || id %% 6)) AS items, map('k', CAST(id %% 2 AS INT)) AS tags%s
        FROM range(%s, %s, 1, 1)"""
        .formatted(more, from, to);
  }

  static void insert(int from, int to, String more) throws Exception {
    // By position, whatever the fields are called by now.
    spark.sql(rows(from, to, more)).createOrReplaceTempView("new_rows");
    List<String> casts = new ArrayList<>();
    var wanted = spark.table(table).schema().fields();
    String[] given = spark.table("new_rows").columns();
    for (int i = 0; i < given.length; i++) {
      casts.add(
          "CAST(`"
              + given[i]
              + "` AS "
              + wanted[i].dataType().catalogString()
              + ") AS "
              + wanted[i].name());
    }
    run("INSERT INTO %s SELECT " + String.join(", ", casts) + " FROM new_rows");
  }

  /** As Flink does it. Spark itself deletes only by position. */
  static void deleteByValue(String country, long... ids) throws Exception {
    Table iceberg = Spark3Util.loadIcebergTable(spark, table);
    Schema key = iceberg.schema().select("id");
    Record partition =
        GenericRecord.create(iceberg.spec().partitionType()).copy("country", country);
    EqualityDeleteWriter<Record> writer =
        new GenericFileWriterFactory.Builder(iceberg)
            .deleteFileFormat(FileFormat.PARQUET)
            .equalityFieldIds(new int[] {key.findField("id").fieldId()})
            .equalityDeleteRowSchema(key)
            .build()
            .newEqualityDeleteWriter(
                EncryptedFiles.plainAsEncryptedOutput(
                    iceberg.io().newOutputFile(iceberg.location() + "/data/by-value.parquet")),
                iceberg.spec(),
                partition);
    try (writer) {
      for (long id : ids) {
        writer.write(GenericRecord.create(key).copy("id", id));
      }
    }
    iceberg.newRowDelta().addDeletes(writer.toDeleteFile()).commit();
    note();
  }

  static void run(String statement) throws Exception {
    spark.sql(statement.formatted(table)).collect();
    note();
  }

  static void note() throws Exception {
    Row totals = spark.sql("SELECT count(id), coalesce(sum(id), 0) FROM " + table).first();
    try (Stream<Path> log =
        Files.list(
            folder.resolve(name + (name.startsWith("delta") ? "/_delta_log" : "/metadata")))) {
      long version =
          log.map(it -> it.getFileName().toString())
              .filter(it -> it.matches("\\d+\\.json|v\\d+\\.metadata\\.json"))
              .mapToLong(it -> Long.parseLong(it.replaceAll("\\D", "")))
              .max()
              .orElseThrow();
      STEPS.add(name + "," + version + "," + totals.getLong(0) + "," + totals.getLong(1));
    }
  }

  static void finish() {
    spark.conf().set("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS");
    spark.table(table).coalesce(1).write().parquet(folder.resolve("expected/" + name).toString());
    spark.conf().set("spark.sql.parquet.outputTimestampType", "INT96");
  }
}
