package io.plimsoll.datastores.files;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.SeriesRequest;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a cell of CSV or JSON stands for. A time without a zone is in New York. */
class CellValuesTest extends ExportsSuite {
  @ParameterizedTest(name = "{0}: {1}")
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '`',
      textBlock =
          """
          id,n,s¶1,\\N,\\N¶2,3,a¶ ! null_count s ! ! 1
          id,n¶1,NA¶2,3¶3,n/a¶4,NULL¶5,#N/A¶ ! null_count n ! ! 4
          id,n¶1,NA¶2,3.5¶3,\\N¶ ! sum n ! ! 3.5
          id,at¶1,NA¶2,2026-03-04¶3,NaT¶ ! null_count at ! ! 2
          id,at¶1,n/a¶2,03/04/2026¶ ! null_count at ! ! 1
          id,n¶1,NA¶2,Inf¶3,4¶ ! null_count n ! ! 1
          id,at¶1,NULL¶2,0000-00-00 00:00:00¶3,2026-03-04 06:00:00¶ ! null_count at ! ! 2
          id,at¶1,NA¶2,06:00¶ ! null_count at ! ! 1
          id,s¶1,\\N¶2,NA¶3,a¶ ! null_count s ! 'nulls': ['NA'] ! 2
          id,n¶1,-999.0¶2,3.5¶ ! sum n ! 'nulls': [-999] ! 3.5
          id,land¶1,NA¶2,DE¶ ! null_count land ! ! 0
          id,land¶1,NA¶2,DE¶ ! null_count land ! 'nulls': ['NA'] ! 1
          id,land¶1,NA¶2,NA¶ ! null_count land ! ! may be text or stand for NULL … nulls
          id,land¶1,NA¶2,NA¶ ! null_count land ! 'nulls': [] ! 0
          id,n¶1,n/a¶2,n/a¶ ! null_count n ! ! 2
          id,n¶1,-999¶2,3¶ ! sum n ! 'nulls': [-999] ! 3
          id, name, n¶1, Ann, 2¶2, , 3¶ ! null_count name ! ! 1
          id, name, n¶1, Ann, 2¶2, , 3¶ ! unmatched_count name: Ann ! ! 0
          id,name¶1, Ann¶2,Ann¶ ! distinct_count name ! ! 2
          a.jsonl>{"n": 1}¶{"n": "n/a"}¶{"n": ""} ! null_count n ! ! 2
          a.jsonl>{"s": ""}¶{"s": "NA"} ! null_count s ! ! 0
          a.jsonl>{"s": "-"}¶{"s": "a"} ! null_count s ! 'nulls': ['-'] ! 1
          """)
  void aMarkerIsNullAmongNumbersAndTimes(
      String files, String question, String format, String answer) throws IOException {
    write(files);
    assertAnswer(folder, question, format, answer);
  }

  @ParameterizedTest(name = "{0}: {1}")
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '`',
      textBlock =
          """
          id;n¶1;1,50¶2;2,25¶ ! sum n ! ! 3.75
          id,n¶1,"100,000.00"¶2,5.50¶ ! sum n ! ! 100005.5
          id,n¶1,"1,200"¶2,950¶ ! sum n ! ! 2150
          id;n¶1;1.234.567¶2;1.200¶ ! sum n ! ! 1235767
          id;n¶1;1 234,5¶2;(4,5)¶3;30-¶4;−1,5e2¶ ! sum n ! ! 1050
          id;n¶1;1'234.5¶2;12,34,567¶ ! sum n ! ! 1235801.5
          n;price¶1.200;3,50¶950;3,50¶12.000;3,50¶ ! sum n ! ! 14150
          n,price¶1.200,"3,50"¶950,"3,50"¶ ! sum n ! ! thousands or start a fraction … decimal_mark
          id;n¶1;1.200¶2;950¶ ! sum n ! ! decimal_mark
          id,n¶1,1.200¶2,950¶ ! sum n ! ! decimal_mark
          id;n¶1;1.200¶2;950¶ ! row_count where n > 1000 ! ! decimal_mark
          id;n¶1;1.200¶2;950¶ ! null_count n ! ! 0
          id;n¶1;1.200¶2;950¶ ! sum n ! 'decimal_mark': ',' ! 2150
          id;n¶1;1.200¶2;950¶ ! sum n ! 'decimal_mark': '.' ! 951.2
          id,n¶1,1.0E-01¶2,2.0E-01¶ ! sum n ! ! 0.3
          id,n¶1,1.200¶2,1.125¶ ! sum n ! ! 2.325
          id;n¶1;1,50¶2;2,25¶ ! invalid_count n: ,[0-9]{2}$ ! ! 0
          ip→ms¶192.168.100.101→1.234¶192.168.100.102→2.345¶ ! sum ms ! ! 3.579
          tags→score¶1,2→1.125¶3→2.375¶ ! sum score ! ! decimal_mark
          id;n¶1;0,5¶2;1e+02¶3;2,250¶ ! sum n ! ! 102.75
          id;n;m¶1;1,125;1e+05¶2;2,375;3¶ ! sum n ! ! decimal_mark
          n;ver¶1.200;1.1¶950;1.2¶ ! sum n ! ! decimal_mark
          id;n¶1;1.200¶2;3,50¶§id,n¶1,1.125¶ ! sum n ! ! decimal_mark
          id,n¶1,.00¶2,0.00¶3,1e+05¶4,100000¶5,.5¶6,0.5¶ ! distinct_count n ! ! 3
          id,v¶1,1.1¶2,1.10¶ ! distinct_count v ! ! 2
          id,v¶1,1.1¶2,1.10¶ ! duplicate_count v ! ! 0
          id,n¶7,1¶§id,n¶7.0,1¶ ! distinct_count id ! ! 1
          id,v¶1,1.2.10¶2,1.14.10¶ ! row_count where v = '1.2.10' ! ! 1
          a.jsonl>{"n": "1,50"}¶{"n": 2.25} ! sum n ! 'decimal_mark': ',' ! 3.75
          """)
  void aNumberIsReadAsItsFileSpellsNumbers(
      String files, String question, String format, String answer) throws IOException {
    write(files);
    assertAnswer(folder, question, format, answer);
  }

  @ParameterizedTest(name = "{0}: {1}")
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '`',
      textBlock =
          """
          id,n¶1,2¶§Title¶¶id,n¶2,3¶¶3,secret¶ ! sum n ! ! row 6 of 't … part-1.csv' … nulls
          id,n¶1,$5¶2,$6¶ ! sum n ! ! row 2 of
          id;n¶1;1,5¶2;2,5¶3;3.5¶ ! sum n ! ! row 4 of … decimal mark
          a.jsonl>{"n": 1}§b.jsonl>{"n": 1}¶{"n": "secret"} ! sum n ! ! row 2 of … b.jsonl
          a.jsonl>{"n": "12"} ! sum n ! ! JSON string … decimal_mark
          """)
  void aValueThatIsNoNumberIsFoundByItsFileAndRow(
      String files, String question, String format, String answer) throws IOException {
    write(files);
    assertAnswer(folder, question, format, answer);
  }

  @ParameterizedTest(name = "{0}: {1}")
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '`',
      textBlock =
          """
          id,at¶1,2026-03-04 06:00:00 UTC¶ ! newest at ! ! 2026-03-04T06:00:00Z
          id,at¶1,2026-03-03 22:00:00.000 -0800¶ ! newest at ! ! 2026-03-04T06:00:00Z
          id,at¶1,2026-03-04 06:00:00 +0000 UTC¶ ! newest at ! ! 2026-03-04T06:00:00Z
          id,at¶1,2026-03-04 07:00:00.000 Europe/Berlin¶ ! newest at ! ! 2026-03-04T06:00:00Z
          id,at¶1,"Wed, 4 Mar 2026 07:00 GMT+1"¶ ! newest at ! ! 2026-03-04T06:00:00Z
          id,at¶1,2026-03-04 01:00:00 America/New_York¶ ! newest at ! ! 2026-03-04T06:00:00Z
          id,at¶1,2026-03-04T06:00:00Z¶ ! newest at ! 'time_format': '%Y-%m-%dT%H:%M:%SZ' ! 2026-03-04T06:00:00Z
          id,t¶1,13/02/2026¶2,secret¶ ! row_count where t = '2026-02-13' ! ! row 3 of
          id,at¶1,20260304T060000Z¶ ! newest at ! ! 2026-03-04T06:00:00Z
          id,at¶1,2026/03/04¶2,2026/3/1¶ ! newest at ! ! 2026-03-04T05:00:00Z
          id,at¶1,04-MAR-26¶ ! newest at ! ! 2026-03-04T05:00:00Z
          id,at¶1,"March 3rd, 2026 at 12:30 AM"¶ ! newest at ! ! 2026-03-03T05:30:00Z
          id,at¶1,1772604000¶2,n/a¶ ! newest at ! ! 2026-03-04T06:00:00Z
          id,at¶1,1772604000000¶ ! newest at ! ! 2026-03-04T06:00:00Z
          id,at¶1,03/04/2026¶2,02/28/2026¶ ! newest at ! ! 2026-03-04T05:00:00Z
          id,at¶1,04.03.2026 6:00¶2,28.02.2026¶ ! newest at ! ! 2026-03-04T11:00:00Z
          id,at¶1,3/3/26 1:00 PM¶2,2/28/26 1:00 PM¶ ! newest at ! ! 2026-03-03T18:00:00Z
          id,at¶1,03/04/2026¶2,02/28/2026¶ ! row_count where "at" = '2026-03-04' ! ! 1
          id,at¶1,03/04/2026¶ ! newest at ! ! day or the month first … time_format
          id,at¶1,03/04/2026¶ ! row_count where "at" = '2026-03-04' ! ! time_format
          id,at¶1,03/04/2026¶ ! newest at ! 'time_format': 'MM/dd/yyyy' ! 2026-03-04T05:00:00Z
          id,at¶1,4.3.26 06:00¶ ! newest at ! 'time_format': 'd.m.yy HH:mm' ! 2026-03-04T11:00:00Z
          id,at¶1,04/03/2026 06:00¶ ! newest at ! 'time_format': '%d/%m/%Y' ! 2026-03-04T11:00:00Z
          id,at¶1,04032026¶2,28022026¶ ! newest at ! 'time_format': 'ddMMyyyy' ! 2026-03-04T05:00:00Z
          id,at¶1,Wed Mar 04 06:00:00 UTC 2026¶ ! newest at ! 'time_format': 'EEE MMM dd HH:mm:ss z yyyy' ! 2026-03-04T06:00:00Z
          id,at¶1,2026/03/04 01:00 UTC¶2,2026/03/04 01:00¶ ! newest at ! ! 2026-03-04T06:00:00Z
          id,at¶1,2026-03-04 06:00 IST¶ ! newest at ! ! row 2 of … time_format
          id,at¶1,2026/03/04¶2,secret¶ ! newest at ! ! row 3 of
          id,at¶1,13/02/2026¶2,02/14/2026¶ ! newest at ! ! others the month
          a.jsonl>{"at": "2026\\/03\\/04 06:00:00 UTC"} ! newest at ! ! 2026-03-04T06:00:00Z
          """)
  void aTimeIsReadAsExportsSpellIt(String files, String question, String format, String answer)
      throws IOException {
    write(files);
    assertAnswer(folder, question, format, answer);
  }

  @ParameterizedTest(name = "{0}: {1}")
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '`',
      textBlock =
          """
          a.jsonl>{"buyer": {"age": 30}}¶{"buyer": {"age": null}}¶{"id": 3} ! null_count buyer.age ! ! 2
          a.jsonl>{"a": {"b": {"c": 2}}}¶{"a": {"b": {"c": 3}}} ! sum a.b.c where a.b.c > 2 ! ! 3
          a.jsonl>{"b": {"age": null}}¶{"b": {"age": 4}} ! row_count where b.age IS NULL ! ! 1
          a.jsonl>{"b": {"c": "DE"}}¶{"b": {"c": "FR"}} ! row_count where b.c = 'DE' AND b.c LIKE 'D%' ! ! 1
          a.jsonl>{"b": {"c": "DE"}} ! row_count where b.cc IS NULL ! ! no row has the field 'b.cc'
          a.jsonl>{"Buyer": {"age": 2}}§b.jsonl>{"buyer": {"Age": 3}} ! sum buyer.age ! ! 5
          a.jsonl>{"a.b": 1, "a": {"b": 2}} ! sum a.b ! ! 1
          a.jsonl>{"buyer": {"age": 30}} ! null_count buyer.agee ! ! There is no column
          """)
  void aNameWithDotsIsANestedField(String files, String question, String format, String answer)
      throws IOException {
    write(files);
    assertAnswer(folder, question, format, answer);
  }

  @ParameterizedTest(name = "{0}: {1}")
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '`',
      textBlock =
          """
          y=2026/month=02/a.csv>n¶1¶§y=2026/month=10/a.csv>n¶4¶ ! sum n where month < 3 ! ! 1
          y=2026/month=02/a.csv>n¶1¶§y=2026/month=10/a.csv>n¶4¶ ! sum n where month BETWEEN 3 AND 12 AND n > 0 ! ! 4
          y=2026/month=02/a.csv>n¶1¶§y=2026/month=10/a.csv>n¶4¶ ! sum n where month < n + 2 ! ! 1
          y=2026/month=02/a.csv>n¶1¶§y=2026/month=10/a.csv>n¶4¶ ! sum n where y || month = '202602' ! ! 1
          y=2026/month=02/a.csv>n¶1¶§y=2026/month=10/a.csv>n¶4¶ ! sum n where month < month(DATE '2026-03-04') ! ! 1
          y=2026/month=02/a.csv>n¶1¶§y=2026/month=10/a.csv>n¶4¶ ! min month ! ! 2
          """)
  void aPartitionWithLeadingZerosIsANumberWhereOneIsNeeded(
      String files, String question, String format, String answer) throws IOException {
    write(files);
    assertAnswer(folder, question, format, answer);
  }

  @Test
  void laterRowsSettleWhatTheFirstLeaveOpen() throws IOException {
    write("n;at;m¶" + "1.200;03/02/2026;NA¶".repeat(10_000) + "0,5;13/02/2026;2¶");

    assertAnswer(folder, "sum n", null, "12000000.5");
    assertAnswer(folder, "newest at", null, "2026-02-13T05:00:00Z");
    assertAnswer(folder, "null_count m", null, "10000");
  }

  @Test
  void versionsAreGroupsOfTheirOwn() throws IOException {
    write("id,v¶1,1.1¶2,1.10¶3,1.10¶");
    Series groups = series("group_size").groupedBy(List.of("v"));

    assertThat(
            shown(
                measure(ReadTarget.named(folder), new SeriesRequest(groups, List.of(), true))
                    .breakdown()
                    .kept()))
        .isEqualTo("1.10=2;1.1=1");
  }
}
