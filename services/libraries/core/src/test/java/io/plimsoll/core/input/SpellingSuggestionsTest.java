package io.plimsoll.core.input;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpellingSuggestionsTest {
  private static final List<String> KNOWN =
      List.of(
          "min",
          "max",
          "window_size",
          "volume_tracking",
          "checks",
          "time_zone",
          "time_column",
          "to");

  @ParameterizedTest
  @CsvSource({
    "mni, min",
    "minimum, min",
    "window, window_size",
    "volumeTracking, volume_tracking",
    "Volume-Traking, volume_tracking",
    "check, checks",
    "timezone, time_zone",
    "time_colum, time_column",
    "owner,",
    "x,"
  })
  void aMisspeltFieldIsRefusedWithTheNearestOneIfAnyIsNear(String written, String meant) {
    assertThatThrownBy(() -> Fields.of(Map.of(written, 1)).only(KNOWN))
        .hasMessageStartingWith(
            written
                + " is not a known field"
                + (meant == null ? "" : " (did you mean " + meant + "?)")
                + ";");
  }
}
