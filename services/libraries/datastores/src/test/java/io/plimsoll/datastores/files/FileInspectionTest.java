package io.plimsoll.datastores.files;

import static io.plimsoll.datastores.Targets.columnsOf;
import static io.plimsoll.datastores.Targets.discover;
import static io.plimsoll.datastores.Targets.rowsOf;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.datastores.Cancellation;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.ReadResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileInspectionTest {
  private FolderFixture lake;
  @AutoClose private Datastore datastore;

  @BeforeEach
  void createLake(@TempDir Path home) {
    lake = new FolderFixture(home);
    datastore = lake.open();
  }

  @Test
  void aSyncListsEachFileButAPartitionedFolderAsOne() throws Exception {
    for (String name :
        List.of(
            "in/2026-01.csv",
            "in/2026-02.jsonl",
            "hive/day=1/x.csv",
            "hive/day=2/y.csv",
            "spark/part-00000-ab.snappy.parquet",
            "spark/part-00001-ab.snappy.parquet",
            "delta/a.parquet",
            "delta/_delta_log/0.json",
            ".hidden/a.csv",
            "line\nbreak.csv",
            "../outside.csv")) {
      lake.fill(name, 1);
    }
    lake.write("spark/_SUCCESS", "");
    lake.write("README.md", "");
    lake.write("broken.parquet", "secret");
    Files.createSymbolicLink(lake.root().resolve("out.csv"), lake.home().resolve("outside.csv"));
    Files.createSymbolicLink(lake.root().resolve("in/loop"), lake.root());

    assertThat(discover(datastore))
        .containsExactly(
            "broken.parquet file []",
            "delta file []",
            "hive file [id BIGINT, note VARCHAR, day BIGINT]",
            "in/????-??.csv file [id BIGINT, note VARCHAR, _file_date DATE]",
            "in/????-??.jsonl file [id BIGINT, _file_date DATE]",
            "spark file [range BIGINT]");
  }

  @Test
  void aRootThatIsItselfPartitionedIsOneContainer() throws Exception {
    lake.fill("day=1/a.jsonl", 1);
    assertThat(discover(datastore)).containsExactly(". file [id BIGINT, day BIGINT]");
  }

  @Test
  void aSyncOfAMissingFolderFails() {
    assertThat(datastore.discover((container, total) -> {}, new Cancellation()).orElseThrow())
        .contains("folder does not exist");
  }

  @Test
  void aCsvProfileHasTheHeadersNamesAndTheValuesTypes() throws IOException {
    lake.write(
        "a.csv",
        """
        id,Id,zip,,ok,ok,day,at,mixed
        1,0.1,01234,x,true,,2026-03-04,2026-03-04T06:00:00+01:00,1
        2,0.2,20000,x,FALSE,,2026-03-05 10:30,2026-03-04T06:00:00Z,n/a
        4,NaN,,y,true,,,,2
        """);
    assertThat(profile("a.csv", 3))
        .containsExactly(
            "id BIGINT: 0 3 1 4 2.33333333333333",
            "Id DOUBLE: 0 3 0.1 0.2 0.15",
            "zip VARCHAR: 1 2 - - -",
            "column4 VARCHAR: 0 2 - - -",
            "ok BOOLEAN: 0 2 - - -",
            "ok_2 VARCHAR: 3 0 - - -",
            "day TIMESTAMP: 1 2 2026-03-04T00:00:00 2026-03-05T10:30:00 -",
            "at TIMESTAMP WITH TIME ZONE: 1 2 2026-03-04T05:00:00Z 2026-03-04T06:00:00Z -",
            "mixed BIGINT: 1 2 1 2 1.5");
  }

  @Test
  void aJsonProfileHasTheKeysOfAllRows() throws IOException {
    lake.write(
        "a.jsonl",
        "{\"n\": 1, \"s\": \"12\", \"a/b~\": [1], \"none\": null}\n".repeat(10_000)
            + "{\"n\": 1.5, \"a/b~\": {}, \"it's\": \"2026-03-04\"}\n");
    assertThat(profile("a.jsonl", 10_001))
        .containsExactlyInAnyOrder(
            "n DECIMAL(38,9): 0 2 1 1.5 1.0000499950005",
            "s VARCHAR: 1 1 - - -",
            "a/b~ JSON: 0 - - - -",
            "none VARCHAR: 10001 0 - - -",
            "it's DATE: 10000 1 2026-03-04 2026-03-04 -");
  }

  @Test
  void aParquetProfileTakesAnyType() throws Exception {
    lake.writeParquet(
        "a.parquet",
        """
        SELECT 1.50::decimal(9, 2) d, [1] l, {'a': 1} s, 'x'::blob b, f, t::timestamp_ns t
        FROM (VALUES (1e308, 'infinity'), (1e308, '2026-03-04'), ('inf'::double, NULL)) v (f, t)
        """);
    assertThat(profile("a.parquet", 3))
        .containsExactly(
            "d DECIMAL(9,2): 0 1 1.5 1.5 1.5",
            "l INTEGER[]: 0 1 - - -",
            "s STRUCT(a INTEGER): 0 1 - - -",
            "b BLOB: 0 1 - - -",
            "f DOUBLE: 0 2 1E+308 1E+308 -",
            "t TIMESTAMP_NS: 1 2 2026-03-04T00:00:00 2026-03-04T00:00:00 -");
  }

  @Test
  void aProfileTakesAnyNumberOfColumns() throws IOException {
    String row = IntStream.range(0, 400).mapToObj(i -> "c" + i).collect(joining(",", "", "\n"));
    lake.write("wide.csv", row + row.replace("c", ""));
    assertThat(profile("wide.csv", 1)).hasSize(400).endsWith("c399 BIGINT: 0 1 399 399 399");
    assertThat(profile(lake.write("blank.json", ""), 0)).isEmpty();
  }

  private List<String> profile(String name, long rows) {
    ReadResult profile = datastore.profile(ReadTarget.named(name), new Cancellation());
    assertThat(rowsOf(profile.reading())).isEqualTo(rows);
    return columnsOf(profile);
  }
}
