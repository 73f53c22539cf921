package io.plimsoll.datastores.files;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.SeriesRequest;
import io.plimsoll.core.scans.SqlEvidence;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.Targets;
import io.plimsoll.datastores.files.formats.FileType;
import io.plimsoll.datastores.measuring.Engine;
import io.plimsoll.datastores.measuring.Suite;
import io.plimsoll.datastores.measuring.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What only files have: folders as partitions, values without types, and a root to stay below. */
class FileScanTest extends Suite {
  private static final String ORDERS = "id,note\n1,secret\n2,b\n";
  private static final String TODAY = "day = '${business_date}'";

  private FolderFixture lake;

  @BeforeEach
  void createLake(@TempDir Path home) {
    lake = new FolderFixture(home);
  }

  @Override
  protected Engine engine() {
    return new FileEngine(lake, FileType.CSV);
  }

  @ParameterizedTest
  @EnumSource(FileType.class)
  void aScanOfOnePartitionOpensNoFileOfAnother(FileType format) throws Exception {
    String extension =
        format == FileType.JSON ? ".jsonl" : "." + format.name().toLowerCase(Locale.ROOT);
    String id = format == FileType.PARQUET ? "range" : "id";
    lake.fill("t/day=2026-03-03/city=a/1" + extension, 2);
    lake.fill("t/day=2026-03-04/city=a/1" + extension, 3);
    lake.fill("t/day=2026-03-04/city=b/1" + extension, 4);
    lake.write("t/day=2026-03-09/city=a/1" + extension, new byte[] {'{', '\n', '"', -1, -1});
    ReadTarget target = ReadTarget.named("t");
    Series sum = series("sum " + id);

    assertThat(
            answers(
                target,
                sum.where(TODAY),
                sum.where(
                    "(day = '${business_date-1}' AND %1$s > 0) OR (city = 'b' AND %1$s > 2)"
                        .formatted(id)),
                series("group_size").where(TODAY).groupedBy(List.of("city"))))
        .containsExactly("9", "4", "2");
    assertThat(
            answers(
                target,
                Series.ROW_COUNT.where("day = '2026-03-05' AND " + id + " > 0"),
                series("sum gone").where("day IS NULL")))
        .containsExactly(
            "0", "ERROR fields There is no column 'gone' that Plimsoll can read. Check the name.");
    assertThat(vet(target, sum.where(TODAY)).gaps()).isEmpty();
    try (Datastore datastore = lake.open()) {
      assertThat(
              Targets.read(datastore, target, sum.where("day = '2026-03-04' OR " + id + " > 0"))
                  .error())
          .contains("day=2026-03-09");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      k=20260304  | k=20260305                   | k = '${business_date:yyyyMMdd}'
      k=9         | k=10                         | k < 10
      k=03        | k=11                         | K = '03'
      k=a%2Fb+c   | k=100%                       | k = 'a/b+c'
      k=it's      | k=a[1]                       | k LIKE 'it''%'
      k=__HIVE_DEFAULT_PARTITION__ | k=1         | k IS NULL
      id=7        | id=8                         | id = 7
      k=1         | k=2                          | NOT (k = 2 AND id >= 0)
      k=1         | k=2                          | k IN (SELECT 1)
      """)
  void aFoldersKeyIsAColumn(String first, String second, String filter) throws Exception {
    lake.fill("t/" + first + "/a.csv", 2);
    lake.write("t/" + second + "/a.csv", "Title\n\nid,note\n1,a\n2,a\n3,a\n");
    Series series = Series.ROW_COUNT.where(filter);

    assertThat(answers(ReadTarget.named("t"), series)).containsExactly("2");
    assertThat(answers(ReadTarget.named("t"), series, Series.ROW_COUNT)).containsExactly("2", "5");
    assertThat(answers(Targets.computed("FROM t"), series)).containsExactly("2");
  }

  @Test
  void aPatternSeesTheTextThatIsInTheFile() throws IOException {
    ReadTarget target =
        ReadTarget.named(
            lake.write("a.csv", "price,phone\n1.50,+8613800138000\n2.5,13800138000\n"));
    assertThat(
            answers(
                target,
                series("invalid_count price: [.][0-9]{2}$"),
                series("invalid_count phone: ^[+]86"),
                series("sum price")))
        .containsExactly("1", "1", "4");
  }

  @Test
  void aValueThatTheFirstRowsDidNotForetellIsMeasuredExactly() throws IOException {
    ReadTarget target =
        ReadTarget.named(
            lake.write("a.csv", "n,late,dirty\n" + "1,,1\n".repeat(20_000) + "0.1,5,secret\n"));
    assertThat(
            answers(
                target,
                series("sum n"),
                series("max late"),
                series("sum dirty"),
                Series.ROW_COUNT.where("late > 1")))
        .containsExactly(
            "20000.1",
            "5",
            "ERROR null The column 'dirty' is of type VARCHAR, and the sum needs numbers. In row 20002 of 'a.csv'"
                + " it holds no number, or one with another decimal mark. If that stands for NULL,"
                + " add it to file_format's nulls.",
            "1");
  }

  @Test
  void aSizeIsThatOfTheFilesAsTheyAreStored() throws IOException {
    lake.write("t/a.csv", ORDERS);
    lake.write("t/b.csv", "\"cut");
    lake.write("t/_SUCCESS", "ignored");
    assertThat(answers(ReadTarget.named("t"), series("size_bytes"))).containsExactly("25");
    assertThat(answers(Targets.computed("FROM 't/a.csv'"), series("size_bytes")).get(0))
        .contains("has no size");
  }

  @Test
  void aFilterMayNameOtherFilesAndItsFailingRowsCanBeListed() throws Exception {
    lake.write("orders.csv", ORDERS + "3,c\n");
    lake.write("known.csv", "id\n2\n3\n");
    Series series = series("unmatched_count note: b").where("id IN (FROM 'known.csv')");
    for (ReadTarget target :
        List.of(
            ReadTarget.named("orders.csv"),
            Targets.computed("FROM 'orders.csv' WHERE note <> 'it''s'"))) {
      SqlEvidence evidence = measure(target, SeriesRequest.of(series)).evidence();

      assertThat(engine().run(evidence.failingRowsSql())).containsExactly("3");
      assertThat(evidence.toString()).doesNotContain(lake.root().toString());
    }
  }

  @Test
  void aFilterOnANameThatDuckDbCannotTellFromAnotherIsRefused() throws Exception {
    ReadTarget target =
        new FileEngine(lake, FileType.PARQUET)
            .fill(Table.of("userId bigint, userid bigint", "1,2"));
    assertThat(answers(target, Series.ROW_COUNT.where("userid = 2")).get(0))
        .startsWith("ERROR filter")
        .contains("differs only in case");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      true); COPY (SELECT 1) TO 'ROOT/t/k=1/a.csv'; --                   | no semicolon
      EXISTS (WITH w AS (COPY (SELECT 1) TO 'ROOT/t/k=1/a.csv') SELECT 1) | The SQL
      EXISTS (FROM query('COPY (SELECT 1) TO ''ROOT/t/k=1/a.csv'''))     | may not use
      EXISTS (FROM json_execute_serialized_sql('{}'))                    | may not use
      json_serialize_plan('COPY (SELECT ' + k + ') TO ''ROOT/n''') = k   | may not use
      EXISTS (FROM enable_logging(storage = 'file', storage_path = 'ROOT')) | may not use
      note IN (FROM '../outside.csv')                                    | leads outside
      note IN (FROM read_csv('ROOT/../outside.csv'))                     | leads outside
      note IN (FROM 'link.csv')                                          | leads outside
      EXISTS (FROM read_text('ROOT/../outside.csv'))                     | may not use
      EXISTS (FROM glob('ROOT/../spill/**'))                             | may not use
      COLUMNS(*) IS NOT NULL                                             | may not use COLUMNS
      """)
  void noFilterOrConditionWritesOrReadsOutsideTheRoot(String written, String reason)
      throws IOException {
    lake.write("t/k=1/a.csv", ORDERS);
    lake.write("../outside.csv", "a\nsecret\n");
    Files.createSymbolicLink(lake.root().resolve("link.csv"), lake.home().resolve("outside.csv"));
    String sql = written.replace("ROOT", lake.root().toString()).replace(" + ", " || ");
    Series[] checks = {
      Series.ROW_COUNT.where(sql),
      Series.of(Metric.MATCH_RATIO).given(List.of(sql)).where("k = 1"),
      series("sum id").where("k = 1")
    };
    List<String> answers = answers(ReadTarget.named("t"), checks);

    assertThat(answers.get(0)).startsWith("ERROR filter").contains(reason.replace("SQL", "filter"));
    assertThat(answers.get(1))
        .startsWith("ERROR properties.condition")
        .contains(reason.replace("SQL", "condition"));
    assertThat(answers.get(2)).isEqualTo("3");
    assertThat(vet(ReadTarget.named("t"), checks).gaps()).hasSize(2);
    assertThat(lake.root().toFile().list()).containsExactlyInAnyOrder("t", "link.csv");
    assertThat(lake.root().resolve("t/k=1/a.csv")).hasContent(ORDERS);
  }
}
