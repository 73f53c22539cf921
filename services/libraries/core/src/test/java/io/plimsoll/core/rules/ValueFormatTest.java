package io.plimsoll.core.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.YearMonth;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueFormatTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      # format  | valid                                                | invalid
      EMAIL     | a@b.co;o'neil+x@mail.example.org                     | a@b;a..b@c.de;@b.co;a@-b.co;a b@c.de
      ID_CARD   | 11010519491231002X;110105491231002                   | 11010519491331002X;01010519491231002X;1101051949123100
      PHONE     | 13800138000;+86 13800138000                          | 12800138000;1380013800;138001380001
      TELEPHONE | 010-62345678;0755 2345678;62345678-12                | 010-123;010-12345678;phone
      CURRENCY  | 12;-12.50;$1,234.5;€0.99;¥100                        | 1,23;12.345;$;12$
      NUMERIC   | 0;-1.5;+.5;1e-9;5.                                   | 1,000;1e;.;NaN;1 2
      DATE      | 2026-03-04                                           | 2026-3-4;04.03.2026;2026-03-04 05:00
      """)
  void aFormatMatchesTheWholeValue(ValueFormat format, String valid, String invalid) {
    Predicate<String> matches = Pattern.compile(format.pattern()).asPredicate();

    assertThat(valid.split(";", -1)).allMatch(matches);
    assertThat(invalid.split(";", -1)).noneMatch(matches);
  }

  @Test
  void aDateMustExist() {
    Predicate<String> matches = Pattern.compile(ValueFormat.DATE.pattern()).asPredicate();
    for (int year : new int[] {1900, 2000, 2024, 2026, 2100}) {
      for (int month = 0; month <= 13; month++) {
        for (int day = 0; day <= 32; day++) {
          String text = "%d-%02d-%02d".formatted(year, month, day);
          boolean exists = month >= 1 && month <= 12 && YearMonth.of(year, month).isValidDay(day);
          assertThat(matches.test(text)).as(text).isEqualTo(exists);
        }
      }
    }
  }
}
