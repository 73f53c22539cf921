package io.plimsoll.client.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.plimsoll.client.files.TextFile;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.spelling.DateOrder;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Map;
import java.util.SortedMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HistoryFileTest {
  private static final LocalDate TODAY = LocalDate.of(2026, 4, 20);
  private static final LocalDate MARCH_4 = LocalDate.of(2026, 3, 4);
  private static final LocalDate MARCH_14 = LocalDate.of(2026, 3, 14);

  @TempDir Path folder;

  /** A tilde stands for a line break. */
  private HistoryFile read(String text, DateOrder order) throws IOException {
    Path file = Files.writeString(folder.resolve("h.csv"), text.replace('~', '\n'));
    return HistoryFile.read(file, order, TODAY);
  }

  private SortedMap<LocalDate, Long> days(String text) throws IOException {
    return read(text, null).rowsByDay();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "date,value~2026-03-04,150~2026-03-14,220~",
        "\uFEFFdate;value\r\n2026-03-04;150\r\n2026-03-14;220",
        "date\tnote\tvalue\r2026-03-04\t\t150\r2026-03-14\ta,b\t220\r",
        "sep=:~date:value~2026-03-04:150~2026-03-14:220",
        " VALUE | Date ~-------+------~   220 | 2026-03-14~ 150 | 2026-03-04~(2 rows)~",
        "\"Orders, by date;~~date,value,~,,~2026-03-04,150,~~2026-03-14,220,late~ ~",
        "\"a~note\", \"date\" ,value~\"x~\"\"y\"\"\",\"2026-03-04\",\"150\"~,2026-03-14,220",
        "date,value~# march~2026-03-04,150,~date,value~2026-03-14,220,~2026-03-14,220.0,",
        "date,value~# restored, see ticket 7~2026-03-04,150~#2026-03-05,9~2026-03-14,220",
        "shop,date,value~# restored, from a backup~#1,2026-03-04,150~# 1,2026-03-14,220",
      })
  void theLayoutOfAFileChangesNothing(String text) throws IOException {
    assertThat(days(text)).isEqualTo(Map.of(MARCH_4, 150L, MARCH_14, 220L));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "2026/3/4                  | 2026.03.14",
        "04.03.2026                | 14.03.2026",
        "3/4/2026                  | 3/14/2026",
        "3/4/26                    | 3/14/26",
        "4 Mar 2026                | 14-MAR-26",
        "March 4, 2026             | Saturday, March 14th, 2026",
        "20260304                  | 20260314T060000Z",
        "04032026                  | 14032026",
        "2026-03-04T23:30:00-08:00 | 2026-03-14 00:00:00.000 UTC",
        "3/4/2026 6:00 PM          | 3/14/2026 0:00",
        "2026年3月4日               | 14. March 2026",
      })
  void aDateMayBeSpelledInManyWays(String fourth, String fourteenth) throws IOException {
    assertThat(days("date;value~" + fourth + ";1~" + fourteenth + ";2"))
        .isEqualTo(Map.of(MARCH_4, 1L, MARCH_14, 2L));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "1,234       | 1,234,567",
        "1,234       | 1234567",
        "1.234       | 1.234.567",
        "1 234       | 1\u202F234\u00A0567",
        "1'234       | 1’234’567",
        "1234.0      | 12,34,567",
        "1234,00     | 1.234.567,00",
        "1.234E+03   | １２３４５６７",
        "+01234      | 1.234567E+06",
      })
  void aCountMayBeSpelledInManyWays(String small, String large) throws IOException {
    assertThat(days("date\tvalue~2026-03-04\t" + small + "~2026-03-14\t" + large))
        .isEqualTo(Map.of(MARCH_4, 1234L, MARCH_14, 1234567L));
  }

  @ParameterizedTest
  @CsvSource({"dd/MM/yyyy, 2026-03-04", "M/D/YY, 2026-04-03", "%d.%m.%Y %H:%M, 2026-03-04"})
  void aFormatSettlesTheOrder(String format, LocalDate day) throws IOException {
    assertThat(read("date,value~04/03/2026,1", DateOrder.ofFormat("format", format)).rowsByDay())
        .containsOnlyKeys(day);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ",", ", ", ",NULL", ",#N/A"})
  void aDayWithoutACountIsSkippedAndNeverZero(String rest) throws IOException {
    HistoryFile history = read("date,value~2026-03-04" + rest + "~2026-03-14,0", null);

    assertThat(history.rowsByDay()).isEqualTo(Map.of(MARCH_14, 0L));
    assertThat(history.notes()).singleElement().asString().contains("line 2", "2026-03-04");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "date,value~03/04/2026,1~04/04/2026,2   | line 2: date '03/04/2026' is ambiguous",
        "date,value~03/04/2026,1                | --date-format dd/MM/yyyy for 2026-04-03 or",
        "date,value~26-03-04,1                  | --date-format yyyy/MM/dd for 2026-03-04",
        "date,value~13/03/2026,1~03/14/2026,2   | line 3: date '03/14/2026' has day and month in",
        "date,value~2026-02-30,1                | line 2: date '2026-02-30' is not a date",
        "date,value~########,1                  | line 2: date '########' is not a date",
        "date,value~#REF!,1                     | line 2: date '#REF!' is not a date",
        "date,value~#3/14/2026#,1               | line 2: date '#3/14/2026#' is not a date",
        "date,value~46085,1                     | line 2: date '46085' is not a date",
        "date,value~March 2026,1                | line 2: date 'March 2026' is not a date",
        "date,value~2026-03,1                   | line 2: date '2026-03' is not a date",
        "date,value~,1                          | line 2: date '' is empty",
        "date,value~2026-04-21,1                | line 2: date '2026-04-21' is after today",
        "date,value~1969-12-31,1                | line 2: date '1969-12-31' is before 1970",
        "date,value~2026-03-04,1.234            | line 2: value '1.234' is ambiguous",
        "date;value~2026-03-04;1,234            | line 2: value '1,234' is ambiguous",
        "date,value~2026-03-04,1.23E+09         | line 2: value '1.23E+09' has lost its last digits",
        "date,value~2026-03-04,-5               | line 2: value '-5' is negative",
        "date,value~2026-03-04,1.5              | line 2: value '1.5' is not a whole number",
        "date,value~2026-03-04,12k              | line 2: value '12k' is not a number",
        "date,value~2026-03-04,9223372036854775808 | is too large",
        "date,value~2026-03-04,1,234            | line 2: '2026-03-04,1,234' has 3 fields",
        "date,value,x~2026-03-03,9,~2026-03-04,1,234, | line 3: '2026-03-04,1,234,' has 4 fields",
        "date,value,x~2026-03-04,1,234,         | line 2: '2026-03-04,1,234,' has 4 fields",
        "date,value~2026-03-04,1~~4 Mar 2026,2  | line 4: value '2' is a second one for 2026-03-04: line 2",
        "t~x,date,value~\"a~b\",2026-03-04,1~,x,2 | line 5: date 'x'",
        "date,value~2026-03-04,1~\"2026-03-05,2 | line 3: a quoted field does not end",
        "date,value,Value~2026-03-04,1,2        | line 1: two columns are named 'value'",
        "day,rows~2026-03-04,1                  | the columns date and value, but it starts with 'day,rows'",
        "date,value~                            | has no day with a value",
        "~                                      | it is empty",
      })
  void whatCannotBeReadForCertainIsRefusedWithItsLine(String text, String message) {
    assertThatThrownBy(() -> days(text))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16", "UTF-16LE", "ISO-8859-1"})
  void anotherEncodingIsRefused(String charset) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("h.csv"), "date,value,é\n2026-03-04,1", Charset.forName(charset));

    assertThatThrownBy(() -> HistoryFile.read(file, null, TODAY)).hasMessageContaining("UTF-8");
  }

  @Test
  void aFileOverTheLimitIsRefused() {
    assertThatThrownBy(() -> days(" ".repeat(TextFile.MAX_BYTES + 1)))
        .hasMessageContaining("16 MiB");
  }
}
