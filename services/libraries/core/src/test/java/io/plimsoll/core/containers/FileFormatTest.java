package io.plimsoll.core.containers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.UnquotedScalar;
import io.plimsoll.core.spelling.DateOrder;
import io.plimsoll.core.spelling.TimeFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileFormatTest {
  @Test
  void itsFieldsGiveItAgain() {
    FileFormat format =
        FileFormat.from(
            Fields.of(
                Map.of(
                    "type", "CSV",
                    "header", 3,
                    "columns", List.of("id", 2026),
                    "delimiter", "tab",
                    "quote", "",
                    "encoding", "latin-1",
                    "nulls", "NA",
                    "decimal_mark", "comma",
                    "time_format", "dd/mm/yyyy")));

    assertThat(format.toFields())
        .hasToString(
            "{type=csv, header=3, columns=[id, 2026], delimiter=\t, quote=none, encoding=latin1,"
                + " nulls=[NA], decimal_mark=,, time_format=dd/mm/yyyy}");
    assertThat(FileFormat.from(Fields.of(format.toFields()))).isEqualTo(format);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          type         | xlsx       | must be one of
          header       | 0          | from 1 to 100
          header       | maybe      | true or false
          delimiter    | ;;         | one ASCII character
          delimiter    | "          | differ from the quote
          encoding     | ansi!      | windows-1252
          decimal_mark | '          | must be
          time_format  | HH:mm      | like dd/MM/yyyy
          time_format  | %d/%m/%Y%Q | like dd/MM/yyyy
          """)
  void aBadEntryIsRefusedByName(String name, String text, String problem) {
    assertThatThrownBy(() -> FileFormat.from(Fields.of(Map.of(name, new UnquotedScalar(text)))))
        .hasMessageStartingWith(name)
        .hasMessageContaining(problem);
  }

  @ParameterizedTest
  @CsvSource({
    "dd/mm/yyyy hh:mm a, %d/%m/%Y %I:%M %p, DAY_FIRST",
    "HH:mm M/d/yy, %H:%M %m/%d/%y, MONTH_FIRST",
    "yyyy-MM-dd'T'HH:mm:ss.SSSXXX, %Y-%m-%dT%H:%M:%S.%f%z, YEAR_FIRST",
    "%-d %B %Y, %-d %B %Y, DAY_FIRST"
  })
  void aTimeFormatIsTakenInEitherNotation(String text, String strptime, DateOrder order) {
    assertThat(TimeFormat.parse("time_format", text))
        .isEqualTo(new TimeFormat(text, strptime, order));
  }
}
