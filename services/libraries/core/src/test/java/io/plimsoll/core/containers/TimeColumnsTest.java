package io.plimsoll.core.containers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimeColumnsTest {
  @ParameterizedTest(name = "{0}: {1}")
  @CsvSource({
    "date, true",
    "DATETIME(6), true",
    "timestamp with time zone, true",
    "date[], false",
    "daterange, false",
    "datemultirange, false",
    "tstzrange, false"
  })
  void onlyAColumnOfSingleTimesIsSuggested(String type, boolean suggested) {
    ContainerDescription stays =
        new ContainerDescription(
            "stays",
            ContainerDescription.Kind.TABLE,
            List.of(new ContainerDescription.Column("booked", type, null)));

    assertThat(TimeColumns.likely(stays).contains("booked")).isEqualTo(suggested);
  }
}
