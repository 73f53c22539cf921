package io.plimsoll.testing.tables;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;

/** Iceberg's own JDBC catalog, with its tables in a local folder. */
public final class IcebergWarehouse implements AutoCloseable {
  private final JdbcCatalog catalog = new JdbcCatalog(options -> new LocalFiles(), null, true);

  /** Takes the folder for the tables, and the file for the catalog's database. */
  public IcebergWarehouse(Path folder, Path database) {
    catalog.initialize(
        "test", Map.of("uri", "jdbc:sqlite:" + database, "warehouse", folder.toString()));
  }

  public JdbcCatalog catalog() {
    return catalog;
  }

  /** A table whose files may have no field ids. */
  public Table create(String name, Schema schema) {
    Table table =
        catalog.createTable(TableIdentifier.parse(name), schema, PartitionSpec.unpartitioned());
    table
        .updateProperties()
        .set(
            TableProperties.DEFAULT_NAME_MAPPING,
            NameMappingParser.toJson(MappingUtil.create(table.schema())))
        .commit();
    return table;
  }

  /** Commits Parquet files of so many rows each, and gives the id of the load that this makes. */
  public static String append(Table table, List<Path> files, long rows) {
    AppendFiles append = table.newFastAppend();
    for (Path file : files) {
      append.appendFile(
          DataFiles.builder(table.spec())
              .withPath(file.toString())
              .withFileSizeInBytes(file.toFile().length())
              .withRecordCount(rows)
              .build());
    }
    append.commit();
    return "snapshot-" + table.currentSnapshot().snapshotId();
  }

  @Override
  public void close() {
    catalog.close();
  }

  private record LocalFiles() implements FileIO {
    @Override
    public InputFile newInputFile(String path) {
      return org.apache.iceberg.Files.localInput(path);
    }

    @Override
    public OutputFile newOutputFile(String path) {
      return org.apache.iceberg.Files.localOutput(path);
    }

    @Override
    public void deleteFile(String path) {
      try {
        Files.deleteIfExists(Path.of(path));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
