package io.plimsoll.inference;

import static io.plimsoll.testing.TopologyDriver.TOPICS;
import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.anomalies.Anomaly;
import io.plimsoll.core.anomalies.AnomalyChange;
import io.plimsoll.core.anomalies.AnomalyEvent;
import io.plimsoll.core.anomalies.AnomalyStatus;
import io.plimsoll.core.anomalies.Occurrence;
import io.plimsoll.core.checks.Assertion;
import io.plimsoll.core.checks.Category;
import io.plimsoll.core.checks.Check;
import io.plimsoll.core.checks.CheckReference;
import io.plimsoll.core.checks.ManagedCheckKind;
import io.plimsoll.core.checks.Range;
import io.plimsoll.core.checks.Revision;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.ContainerSettings;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.history.Calendar;
import io.plimsoll.core.history.Day;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.history.Trigger;
import io.plimsoll.core.learning.Sensitivity;
import io.plimsoll.core.learning.managed.DatedLimits;
import io.plimsoll.core.learning.managed.LearnedLimits;
import io.plimsoll.core.scans.DaySummary;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.core.scans.SqlEvidence;
import io.plimsoll.core.verdicts.Finding;
import io.plimsoll.core.verdicts.Outcome;
import io.plimsoll.wire.topics.SummaryKey;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ManagedLimitsTest extends InferenceFixture {
  private static final Check DAILY =
      new Check(
          new CheckReference(1, new Revision(1), "daily-change", "volumetric"),
          Category.METADATA,
          true,
          List.of(),
          null,
          Assertion.dynamic(Series.ROW_COUNT, Sensitivity.DEFAULT),
          ManagedCheckKind.DAILY_CHANGE);

  @Test
  void limitsAppearWithTheSeventhDayAndSurroundTheDailyChange() {
    monitor(ORDERS, 1, DAILY);
    summarize(ORDERS, 1, 6);
    assertThat(published().datedLimits()).isEmpty();

    summarize(ORDERS, 7, 7);
    LearnedLimits limits = published();

    assertThat(limits.datedLimits()).map(DatedLimits::through).containsExactly(date(7));
    assertThat(newest(limits).min().doubleValue()).isBetween(700.0, 1_000.0);
    assertThat(newest(limits).max().doubleValue()).isBetween(1_000.0, 1_300.0);
  }

  @Test
  void anImportGivesWhatLivingThroughItsDaysGave() {
    monitor(ORDERS, 1, DAILY);
    List<DatedLimits> lived = List.of();
    for (int day = 1; day <= 45; day++) {
      summarize(ORDERS, day, day);
      lived = published().datedLimits();
    }
    monitor(VISITS, 1, DAILY);
    summarize(VISITS, 1, 45);

    assertThat(published().datedLimits()).isNotEmpty().isEqualTo(lived);
  }

  @Test
  void aCorrectedDayChangesOnlyTheLimitsFromThatDayOn() {
    List<DatedLimits> before = learn(20).datedLimits();
    driver.send(TOPICS.dailySummaries(), summary(ORDERS, 18, rowsOn(18) + 500));

    assertThat(published().datedLimits())
        .filteredOn(it -> !before.contains(it))
        .map(DatedLimits::through)
        .containsExactly(date(18), date(19), date(20));
  }

  @Test
  void aDroppedDayIsUnlearned() {
    LearnedLimits before = learn(19);
    summarize(ORDERS, 20, 20);
    assertThat(published()).isNotEqualTo(before);

    driver.send(
        TOPICS.dailySummaries().name(), SummaryKey.of(summary(ORDERS, 20, 0)).toString(), null);

    assertThat(published()).isEqualTo(before);
  }

  @Test
  void daysAreKeptUntilAMonitorWantsThemAndAnOlderMonitorChangesNothing() {
    monitor(ORDERS, 2);
    monitor(ORDERS, 1, DAILY);
    summarize(ORDERS, 1, 10);
    assertNothingIsPublished();

    monitor(ORDERS, 3, DAILY);

    assertThat(published().datedLimits()).hasSize(4);
  }

  @Test
  void aContainerWhoseCheckIsRemovedLearnsNoMore() {
    learn(10);
    monitor(ORDERS, 2);
    summarize(ORDERS, 11, 11);

    assertNothingIsPublished();
  }

  @Test
  void workThatWasDueOutlivesARestart() {
    monitor(ORDERS, 1, DAILY);
    summarize(ORDERS, 1, 10);
    restart();

    assertThat(published().datedLimits()).hasSize(4);
    assertNothingIsPublished();
  }

  @Test
  void onlyAFalseAlarmOfTheManagedCheckWidensItsNewestLimits() {
    Range before = newest(learn(30));
    triage(DAILY.id(), AnomalyStatus.RESOLVED);
    triage(DAILY.id() + 1, AnomalyStatus.INVALID);
    assertNothingIsPublished();

    triage(DAILY.id(), AnomalyStatus.INVALID);
    Range after = newest(published());

    assertThat(after.min()).isLessThan(before.min());
    assertThat(after.max()).isGreaterThan(before.max());
  }

  private LearnedLimits learn(int days) {
    monitor(ORDERS, 1, DAILY);
    summarize(ORDERS, 1, days);
    return published();
  }

  /** However many days came since the last turn, they are learned from once. */
  private LearnedLimits published() {
    driver.runPunctuations();
    List<LearnedLimits> limits = driver.read(TOPICS.learnedLimits());
    assertThat(limits).hasSize(1);
    return limits.get(0);
  }

  private void assertNothingIsPublished() {
    driver.runPunctuations();
    assertThat(driver.read(TOPICS.learnedLimits())).isEmpty();
  }

  private void monitor(ContainerName container, long revision, Check... checks) {
    driver.send(
        TOPICS.monitors(),
        new Monitor(
            container,
            new Revision(revision),
            ContainerSettings.DEFAULT,
            List.of(checks),
            List.of(),
            List.of()));
  }

  private void summarize(ContainerName container, int firstDay, int lastDay) {
    IntStream.rangeClosed(firstDay, lastDay)
        .forEach(day -> driver.send(TOPICS.dailySummaries(), summary(container, day, rowsOn(day))));
  }

  private void triage(long checkId, AnomalyStatus status) {
    Instant at = date(30).atStartOfDay(UTC).toInstant();
    Occurrence occurrence =
        new Occurrence(
            new CheckReference(checkId, new Revision(1), "check", "volumetric"),
            new Scan(ORDERS, Trigger.LOAD, "load", 1, null),
            at,
            null,
            false,
            new Finding(
                Outcome.FAILED, null, null, null, null, null, "Too few.", null, SqlEvidence.NONE));
    Anomaly anomaly = new Anomaly(1, 2, status, Outcome.FAILED, 1, at, occurrence, List.of(), null);
    driver.send(
        TOPICS.anomalies(),
        new AnomalyEvent(
            AnomalyChange.TRIAGED, AnomalyStatus.ACTIVE, at, "ada", null, false, anomaly));
  }

  private static DaySummary summary(ContainerName container, int day, long rows) {
    BigDecimal value = BigDecimal.valueOf(rows);
    return new DaySummary(
        container,
        Series.ROW_COUNT,
        new Day(Calendar.UTC_DAY, date(day)),
        value,
        1,
        value,
        date(day).atStartOfDay(UTC).toInstant());
  }

  private static Range newest(LearnedLimits limits) {
    return limits.dayLimitsFor(LocalDate.MAX).orElseThrow().widest();
  }
}
