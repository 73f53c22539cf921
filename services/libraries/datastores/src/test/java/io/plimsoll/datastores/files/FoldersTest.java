package io.plimsoll.datastores.files;

import static io.plimsoll.datastores.DatastoreContract.assertFails;
import static io.plimsoll.datastores.DatastoreContract.assertRows;

import io.plimsoll.datastores.Datastore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FoldersTest {
  @TempDir private static Path home;
  @AutoClose private static Datastore datastore;

  @BeforeAll
  static void writeFiles() throws IOException, SQLException {
    FolderFixture lake = new FolderFixture(home);
    lake.fill("orders/day=1/part-0.csv", 1);
    lake.fill("orders/day=2/part-0.csv.gz", 2);
    lake.write("orders/day=2/_hour=3/part-1.csv", "Late orders\n\nid;note;more\n1\n2\n3\n4\n");
    lake.write("orders/day=2/empty.csv", "");
    for (String ignored :
        List.of("_SUCCESS", ".part-0.csv.crc", "part-0.crc", "_temporary/0/a.csv", ".old/a.csv")) {
      lake.write("orders/" + ignored, "id\n1\n");
    }
    lake.fill("events/day=1/a.parquet", 3);
    lake.writeParquet("events/b.parquet", "SELECT [1] AS range, 2 AS added");
    lake.write("parts/a.json", "{\"items\": [{\"id\": 1}]}");
    lake.write("parts/b.json", "[{}, {}]");
    lake.fill("odd [1]/*.csv", 5);
    lake.fill("odd [1]/other.csv", 6);
    lake.fill("odd 1/other.csv", 1);
    lake.write("titled/a.csv", "Sales\n\nid,name\n1,Ann\n");
    lake.write("titled/b.csv", "Sales\n\nid,name\n2,Bo\n3,Cy\n");
    lake.fill("mixed/a.csv", 1);
    lake.fill("mixed/b.jsonl", 1);
    lake.fill("stray/a.csv", 1);
    lake.write("stray/part-00000", "1\n");
    lake.fill("damaged/a.parquet", 1);
    lake.write("damaged/b.parquet", "PAR1 and no more");
    lake.fill("delta/a.parquet", 1);
    lake.write("delta/_delta_log/0.json", "{}");
    lake.write("unwritten/_SUCCESS", "");
    lake.fill("../outside/a.csv", 1);
    lake.fill("linked/a.csv", 2);
    link(lake, "linked/latest.csv", "a.csv");
    link(lake, "linked/loop", ".");
    link(lake, "out.csv", "../outside/a.csv");
    link(lake, "out", "../outside");
    lake.fill("leaky/a.csv", 1);
    link(lake, "leaky/b.csv", "../../outside/a.csv");
    link(lake, "broken.csv", "gone.csv");
    datastore = lake.open();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          orders                  | 7
          ./orders/               | 7
          orders/day=2            | 6
          orders/day=*            | 7
          orders/*/part-?.csv     | 1
          orders/**/*.csv         | 5
          orders/**/*.{csv,gz}    | 7
          orders/_temporary       | 1
          events                  | 4
          titled                  | 3
          parts                   | 3
          odd [1]                 | 11
          odd [1]/*.csv           | 5
          odd [1]/o*.csv          | 6
          mixed/*.csv             | 1
          linked                  | 2
          linked/latest.csv       | 2
          """)
  void aFolderOrGlobIsTheSumOfItsDataFiles(String container, int rows) {
    assertRows(datastore, container, rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mixed          | is in another format than 'mixed/a.csv'
          stray          | part-00000' does not look like CSV
          damaged        | b.parquet' is damaged
          delta          | is a Delta table
          unwritten      | There is no file
          orders/*.jsonl | There is no file
          orders/[a      | well-formed glob
          broken.csv     | broken link
          """)
  void whatCannotBeCountedIsNeverZero(String container, String reason) {
    assertFails(datastore, container, reason);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "../outside/a.csv",
        "orders/../../outside",
        "%s/outside/a.csv",
        "file://%s/outside/a.csv",
        "out.csv",
        "out/a.csv",
        "out/*.csv",
        "leaky",
        "leaky/*.csv"
      })
  void nothingOutsideTheRootIsRead(String container) {
    assertFails(datastore, container.replace("%s", home.toString()), "leads outside");
  }

  private static void link(FolderFixture lake, String name, String target) throws IOException {
    Files.createSymbolicLink(lake.root().resolve(name), Path.of(target));
  }
}
