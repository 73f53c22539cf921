package io.plimsoll.acceptance.volumetric;

import static io.plimsoll.acceptance.fixture.Days.at;
import static io.plimsoll.acceptance.fixture.Days.day;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Api;
import io.plimsoll.acceptance.fixture.ContainerApi;
import io.plimsoll.acceptance.fixture.Json;
import io.plimsoll.acceptance.fixture.Shared;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HistoryIT {
  private static final String GROWS = "{comparison: 'Absolute Change', min: 1}";

  private final Api api = Shared.server().api();
  private final ContainerApi orders = api.pushContainer();

  @ParameterizedTest(name = "{0} over {1} days, after the counts {2}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Absolute Value    | 2 | 100
          Absolute Value    | 3 | 100 150
          Absolute Value    | 3 | 100 100 - 150
          Absolute Change   | 1 | 100
          Absolute Change   | 1 | 100 - 150
          Absolute Change   | 2 | 100 150
          Absolute Change   | 2 | 100 150 - 250
          Percentage Change | 1 | 100
          Percentage Change | 3 | 100 - 150 200
          """)
  void aMissingDayLeavesACheckNotAsserted(String comparison, int period, String counts) {
    orders.addCheck("{comparison: '%s', window_size: %d, max: 0}".formatted(comparison, period));

    Json verdict = orders.loadDaily(counts);

    assertThat(verdict.texts("outcome", "blocked")).containsExactly("not_asserted", "false");
    assertThat(verdict.text("results.0.message"))
        .contains("insufficient historical volume measurements");
    assertThat(orders.anomalies()).isEmpty();
  }

  @Test
  void aCheckIsAssertedAgainOnceItsHistoryIsComplete() {
    orders.addCheck(GROWS);

    assertThat(orders.loadDaily("100 - 150").text("outcome")).isEqualTo("not_asserted");
    assertThat(orders.load(4, 200).text("outcome")).isEqualTo("passed");
  }

  @Test
  void daysEndAtMidnightInUtcAndTheCurrentOneIsNeverHistory() {
    orders.set("{time_zone: 'Asia/Tokyo'}").addCheck(GROWS);

    orders.load(orders.event(at(1, "00:00"), 100));
    Json lastMoment = orders.load(orders.event(at(1, "23:59:59.999"), 200));
    Json nextDay = orders.load(orders.event(at(2, "00:00"), 300));

    assertThat(lastMoment.texts("outcome", "business_date"))
        .containsExactly("not_asserted", day(2).toString());
    assertThat(nextDay.text("results.0.baseline")).isEqualTo("150");
  }

  @ParameterizedTest(name = "day_value {0}")
  @CsvSource({"average, 125, passed", "last, 150, failed"})
  void countsFromBothSidesOfALoadHideAStallUnlessTheLastIsRead(
      String dayValue, String baseline, String outcome) {
    orders.addCheck("{comparison: 'Absolute Change', min: 1, day_value: '%s'}".formatted(dayValue));
    orders.load(orders.event(at(1, "09:00"), 150));
    orders.load(orders.event(at(1, "01:00"), 100));

    assertThat(orders.load(2, 150).at("results.0").texts("baseline", "outcome"))
        .containsExactly(baseline, outcome);
  }

  @Test
  void aLoadRecordsOneCountHoweverManyChecksUseIt() {
    orders.set("{volume_tracking: true}").addCheck(GROWS);
    orders.addCheck("{comparison: 'Absolute Value', min: 1}");

    assertThat(orders.load(1, 100).each("results", "outcome"))
        .containsExactlyInAnyOrder("not_asserted", "passed");
    orders.awaitDay(day(1), 100, 1);
  }

  @Test
  void withoutScanOnLoadALoadBuildsHistoryAndJudgesNothing() {
    orders.set("{volume_tracking: true, scan_on_load: false}").addCheck(GROWS);

    Json stalled = orders.loadDaily("100 100");
    assertThat(stalled.texts("outcome", "blocked")).containsExactly("not_asserted", "false");
    assertThat(stalled.list("results")).isEmpty();
    assertThat(orders.anomalies()).isEmpty();

    orders.set("{scan_on_load: true}");
    assertThat(orders.load(3, 100).at("results.0").texts("baseline", "outcome"))
        .containsExactly("100", "failed");
  }

  @Test
  void aBackfillIsNeitherJudgedNorRecorded() {
    orders.addCheck(GROWS);
    orders.load(1, 100);

    Json backfill = orders.load(orders.event(at(1, "07:00"), 900).with("backfill", true));

    assertThat(backfill.list("results")).isEmpty();
    assertThat(orders.load(2, 150).text("results.0.baseline")).isEqualTo("100");
  }

  @Test
  void aLoadRegistersAnUnknownContainerWithVolumeTracking() {
    String name = Api.uniqueName();

    api.post("/api/loads?wait=90", orders.event(at(1, "06:00"), 100).with("container", name))
        .expect(200);

    ContainerApi registered = api.find("partner", name).orElseThrow();
    assertThat(api.get(registered.route()).ok().text("volume_tracking")).isEqualTo("true");
    registered.awaitDay(day(1), 100, 1);
  }

  @Test
  void aPushedLoadWithoutItsCountIsAnErrorThatBlocks() {
    orders.addCheck(GROWS);

    Json verdict = orders.load(orders.event());

    assertThat(verdict.texts("outcome", "blocked")).containsExactly("error", "true");
    assertThat(verdict.text("error")).contains("total_rows");
  }
}
