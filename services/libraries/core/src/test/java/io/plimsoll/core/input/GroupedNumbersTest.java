package io.plimsoll.core.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GroupedNumbersTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      value = {
        "0 0",
        "-999 -999",
        "-1000 -1,000",
        "1.23E+5 123,000",
        "1234567.12345 1,234,567.12345"
      })
  void commasDivideOnlyTheThousandsOfTheWholePart(BigDecimal number, String expected) {
    assertThat(Numbers.grouped(number)).isEqualTo(expected);
  }
}
