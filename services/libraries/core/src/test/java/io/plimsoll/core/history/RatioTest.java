package io.plimsoll.core.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RatioTest {
  @ParameterizedTest
  @CsvSource({
    "0, 7, 0",
    "-21, 0.7, -30",
    "3, 120, 0.025",
    "1, -3, -0.3333333333333333333333333333333333",
    "1, 30, 0.03333333333333333333333333333333333",
    "3, 3458764513820540928, 0.000000000000000000867361737988403547205962240695953369140625"
  })
  void aQuotientKeepsEveryDigitIfItEndsAndOtherwise34(
      BigDecimal numerator, BigDecimal denominator, String expected) {
    assertThat(Ratio.of(numerator).dividedBy(Ratio.of(denominator))).hasToString(expected);
  }
}
