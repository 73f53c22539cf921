package io.plimsoll.datastores.files;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.datastores.Targets;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each SELECT makes a file. A time without a zone is in New York. */
class ParquetTypesTest extends ExportsSuite {
  @ParameterizedTest(name = "{0}: {1}")
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '`',
      textBlock =
          """
          '2026-03-04 06:00Z'::timestamptz_ns v ! newest v ! 2026-03-04T06:00:00Z
          '2026-03-04 06:00Z'::timestamptz_ns v ! row_count where v > TIMESTAMPTZ '2026-01-01' ! 1
          unnest(['2026-03-04 06:00:00.000000001Z', '2026-03-04 06:00Z']::timestamptz_ns[]) v ! distinct_count v ! 2
          '2026-03-04 01:00'::timestamp_ns v § '9999-12-31'::timestamp v ! newest v ! 2026-03-04T06:00:00Z
          '2026-03-04 01:00'::timestamp v § '2026-03-04 05:00Z'::timestamptz v ! newest v ! 2026-03-04T06:00:00Z
          '2026-03-04'::date v § '2026-03-03 23:00'::timestamp_ms v ! newest v ! 2026-03-04T05:00:00Z
          10::decimal(38, 0) v § unnest([0.4, 0.4])::decimal(38, 2) v ! sum v ! 10.8
          10 v § 0.25::decimal(3, 2) V ! sum v ! 10.25
          repeat('9', 38)::decimal(38, 0) v § 0.4::decimal(38, 2) v ! max v ! no one type holds all its digits
          9007199254740993 v § 0.5::double v ! max v ! no one type holds all its digits
          7 v § 0.1::float v § 0.25::decimal(9, 2) v ! sum v ! 7.35
          {'n': 10::decimal(38, 0)} v § {'n': 0.4::decimal(38, 2)} v ! sum v.n ! 10.4
          1 v § 'secret' v ! sum v ! It is INTEGER in 't … part-0.parquet', and VARCHAR in
          1 v § 2 w ! null_count v ! 1
          unnest([{'age': 30}, {'age': NULL}, NULL]) buyer ! null_count buyer.age ! 2
          {'age': 30} buyer § {'city': 'a'} buyer ! null_count buyer.age ! 1
          {'age': 30} buyer ! null_count buyer.agee ! There is no column
          {'at': '2026-03-04 06:00Z'::timestamptz_ns} v ! newest v.at ! 2026-03-04T06:00:00Z
          """)
  void aColumnHasATypeThatLosesNothing(String selects, String question, String answer)
      throws Exception {
    String[] files = selects.split("§", -1);
    for (int at = 0; at < files.length; at++) {
      lake.writeParquet(folder + "/part-" + at + ".parquet", "SELECT " + files[at]);
    }
    assertAnswer(folder, question, null, answer);
  }

  @Test
  void anInt96IsAnInstant() throws Exception {
    lake.writeParquet(
        folder + "/a.parquet",
        "SELECT TIMESTAMP '2026-03-04 06:00' v",
        ", write_timestamp_as_int96 true");
    assertAnswer(folder, "newest v", null, "2026-03-04T06:00:00Z");
  }

  @Test
  void aFileIsKnownByItsFirstBytesAndASyncListsIt() throws Exception {
    lake.writeParquet(folder + "/hive/day=2026-03-04/000000_0", "SELECT 2 n");
    lake.writeParquet(folder + "/export", "SELECT 3 n");
    write("rows.txt>id→n¶1→2¶§LICENSE>Free to use, and to change.¶No warranty.¶§logo.png>x");

    assertAnswer(folder + "/hive", "sum n", null, "2");
    assertThat(Targets.discover(datastore))
        .filteredOn(it -> it.startsWith(folder + "/"))
        .map(it -> it.substring(folder.length() + 1))
        .containsExactly(
            "export file [n INTEGER]",
            "hive file [n INTEGER, day DATE]",
            "rows.txt file [id BIGINT, n BIGINT]");
  }

  @Test
  void aValidFileThatCannotBeReadIsNotCalledDamaged() {
    SQLException failure =
        new SQLException("Not implemented Error: Unsupported compression codec LZO");

    assertThat(FileFailures.of(failure, ReadTarget.named("a.parquet"), List.of()))
        .hasMessageContaining("may well be valid");
  }
}
