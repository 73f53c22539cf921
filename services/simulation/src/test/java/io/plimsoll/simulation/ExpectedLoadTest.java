package io.plimsoll.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.plimsoll.catalog.anomalies.AnomalyView;
import io.plimsoll.catalog.verdicts.VerdictView;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ExpectedLoadTest extends SimulationFixture {
  private static final String WEEKDAYS_AT_SIX = "cron: '0 6 * * 1-5', grace: 30m";

  @Test
  void aLoadThatDoesNotComeIsAnAnomalyByTheClockUntilItDoes() {
    expect(WEEKDAYS_AT_SIX, "");
    load(1, "06:10");

    assertThat(openAt(2, "06:29")).isEmpty();
    assertThat(openAt(2, "06:30"))
        .map(AnomalyView::message)
        .containsExactly(
            "A load of orders was expected by 2026-01-06T06:30Z, going by the cron '0 6 * * 1-5', and has not arrived.");
    assertThat(openAt(3, "06:31")).map(AnomalyView::occurrences).containsExactly(2L);
    assertThat(load(3, "20:00").outcome()).isEqualTo("passed");
    assertThat(anomalies()).map(AnomalyView::status).containsExactly("Resolved");
    assertThat(openAt(4, "06:30")).as("a late load does not stand for the next").hasSize(1);
  }

  @Test
  void anEarlyLoadCountsAndNoneIsExpectedAtTheWeekend() {
    expect(WEEKDAYS_AT_SIX, "");
    IntStream.rangeClosed(1, 5).forEach(day -> load(day, "04:00"));

    assertThat(openAt(8, "06:29")).isEmpty();
    assertThat(anomalies()).isEmpty();
    assertThat(openAt(8, "06:30")).hasSize(1);
  }

  @Test
  void aPipelineThatRunsEarlyIsOnTimeAgainAfterOneMiss() {
    expect(WEEKDAYS_AT_SIX, "");
    load(1, "05:50");

    assertThat(openAt(2, "06:30")).hasSize(1);
    load(3, "05:50");
    assertThat(openAt(3, "06:30")).isEmpty();
  }

  @Test
  void aLoadIsExpectedAgainOnceItsQuietPeriodIsShortened() {
    expect(WEEKDAYS_AT_SIX, "");
    world.apply("quiet_periods: [{name: q, containers: '*', from: 2026-01-05, to: 2026-01-31}]");
    assertThat(openAt(2, "12:00")).isEmpty();

    world.apply("quiet_periods: [{name: q, containers: '*', from: 2026-01-05, to: 2026-01-06}]");
    assertThat(openAt(3, "06:30")).hasSize(1);
  }

  @Test
  void anEarlyLoadCountsThoughItCameBeforeTheCheck() {
    load(1, "04:00");
    expect(WEEKDAYS_AT_SIX, "");

    assertThat(openAt(1, "06:30")).isEmpty();
    assertThat(openAt(2, "06:30")).hasSize(1);
  }

  @Test
  void theCronFollowsTheContainersZoneAndSkipsItsHolidays() {
    world.apply("quiet_periods: [{name: japan, containers: 'partner/*', holidays: jp}]");
    world.advanceTo(at(6, "00:00"));
    expect(WEEKDAYS_AT_SIX, ", time_zone: Asia/Tokyo");

    // Monday 12 January is Coming of Age Day, and 06:30 on Tuesday is 21:30 on Monday in UTC.
    assertThat(openAt(8, "21:29")).isEmpty();
    assertThat(openAt(8, "21:30")).hasSize(1);
  }

  @Test
  void aRhythmIsLearnedFromLoadsThatCameBeforeTheCheck() {
    IntStream.of(1, 2, 3, 4, 5, 8, 9, 10, 11, 12).forEach(day -> load(day, "06:00"));
    expect("", ", scan_on_load: false");

    assertThat(openAt(15, "08:00")).isEmpty();
    assertThat(openAt(15, "10:00")).hasSize(1);
    assertThat(load(15, "11:00").outcome()).isEqualTo("passed");
    assertThat(openAt(15, "11:01")).isEmpty();
  }

  @Test
  void withoutAWeekOfLoadsThereIsNoRhythmToAssert() {
    expect("", "");

    assertThat(load(1, "06:00").outcome()).isEqualTo("not_asserted");
    assertThat(openAt(9, "06:00")).isEmpty();
  }

  @Test
  void anEditOfSomethingElseForgivesNoLoad() {
    expect(WEEKDAYS_AT_SIX, "");
    world.advanceTo(at(1, "06:15"));
    world.apply("quiet_periods: [{name: later, containers: '*', from: 2026-06-01}]");

    assertThat(openAt(1, "06:30")).hasSize(1);
  }

  @Test
  void aBadCronIsRefusedByName() {
    assertThatThrownBy(() -> expect("cron: daily", "")).hasMessageContaining("properties.cron");
  }

  private void expect(String properties, String settings) {
    world.apply(
        "containers: [{name: partner/orders%s, checks: [{rule: expectedLoad, properties: {%s}}]}]"
            .formatted(settings, properties));
  }

  private VerdictView load(int day, String time) {
    world.advanceTo(at(day, time));
    return world.load("{'datastore': 'partner', 'container': 'orders', 'total_rows': 1}");
  }

  private List<AnomalyView> openAt(int day, String time) {
    world.advanceTo(at(day, time));
    return anomalies().stream().filter(it -> it.status().equals("Active")).toList();
  }
}
