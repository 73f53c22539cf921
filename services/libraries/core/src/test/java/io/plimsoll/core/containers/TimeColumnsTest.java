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

  @ParameterizedTest
  @CsvSource({
    "AsOfDate, PERIOD",
    "data_as_of, PERIOD",
    "marked_as_read_at, NONE",
    "datecreated, CREATION",
    "datemodified, CHANGE",
    "enddate, OUTCOME"
  })
  void aNameSuggestsTheSameHoweverItsWordsAreJoined(String name, TimeColumns.Hint hint) {
    assertThat(TimeColumns.Hint.of(name)).isEqualTo(hint);
  }

  @ParameterizedTest
  @CsvSource({
    "sales_date, true",
    "date_id, true",
    "response_at, true",
    "created_at_ms, true",
    "event_id, false",
    "day_total, false",
    "amount_to_date, false",
    "revenue_month, false",
    "leadtime, false"
  })
  void aQuantityIsNoTimeWhateverItsSize(String name, boolean mayBeTime) {
    assertThat(TimeColumns.isNameOfNumericTime(name)).isEqualTo(mayBeTime);
  }
}
