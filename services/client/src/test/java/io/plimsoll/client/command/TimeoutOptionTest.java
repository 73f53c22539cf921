package io.plimsoll.client.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimeoutOptionTest {
  @ParameterizedTest
  @CsvSource({"30, PT30S", "30s, PT30S", "5m, PT5M", "1h, PT1H"})
  void aTimeOutIsSecondsUnlessItHasAUnit(String text, Duration expected) {
    assertThat(TimeoutOption.parse(text)).isEqualTo(expected);
  }
}
