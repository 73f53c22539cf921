package io.plimsoll.catalog;

import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@OnBothDatabases
class ExpiryTest extends CatalogFixture {
  private static final String NUMBERS =
      "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 1200) ";

  @BeforeEach
  void addAContainer() {
    run(
        "INSERT INTO containers (id, datastore, name, settings) VALUES (1, 'partner', 'orders', '{}')");
  }

  @Test
  void aBacklogGoesInBatchesEvenIfTwoReplicasWorkOnItAndWhatIsYoungerStays() {
    addVerdicts("old");
    clock.advance(ofDays(2));
    addVerdicts("new");
    clock.advance(ofDays(90));

    catalog.ingestion().expireEntries();
    assertThat(count("verdicts")).isEqualTo(1_900);

    CompletableFuture<Void> other = CompletableFuture.runAsync(this::expireAll);
    expireAll();
    other.join();
    expireAll();
    assertThat(count("verdicts"))
        .isEqualTo(1_200)
        .isEqualTo(count("verdicts WHERE scan LIKE 'new%'"));
  }

  @Test
  void anOperationOfManyStepsGoesABatchAtATime() {
    run(
        "INSERT INTO operations (id, type, datastore, status, total, steps_left, warnings, created_at) VALUES (1, 'scan', 'partner', 'success', 0, 0, '[]', NOW)");
    run(
        NUMBERS
            + "INSERT INTO operation_steps (operation_id, container, scan_trigger, scan_id, decisive) SELECT 1, 'orders', 'scan', 's' || n, TRUE FROM numbers");
    clock.advance(ofDays(92));

    catalog.ingestion().expireEntries();
    assertThat(count("operation_steps")).isEqualTo(700);
    expireAll();
    assertThat(count("operations")).isZero();
  }

  @Test
  void anOpenAnomalyLosesOnlyItsOldRecurrencesAndAnArchivedOneGoesWhole() {
    for (String anomaly : List.of("1, 'Active'", "2, 'Resolved'")) {
      run(
          "INSERT INTO anomalies (id, status, container_id, check_id, check_name, severity, version, last_seen_at, changed_at, document) VALUES ("
              + anomaly
              + ", 1, 1, '', 'failed', 1, NOW, NOW, '')");
    }
    run(
        NUMBERS
            + "INSERT INTO anomaly_events (sequence, anomaly_id, version, seen_at, recurred_at, document) SELECT n, 1 + n % 2, n, NOW, CASE WHEN n > 4 THEN NOW END, '' FROM numbers");

    clock.advance(ofDays(399));
    expireAll();
    assertThat(count("anomaly_events")).isEqualTo(1_200);

    clock.advance(ofDays(2));
    expireAll();
    assertThat(count("anomalies")).isEqualTo(1);
    assertThat(count("anomaly_events")).isEqualTo(2);
  }

  @Test
  void sessionsAndDaysOfActivityGoThoughNobodySignsInOrLoads() {
    run("INSERT INTO sessions VALUES ('hash', 1, NOW)");
    run(
        "INSERT INTO daily_activity VALUES ('2026-03-04', 'partner', 1), ('2026-03-05', 'partner', 1)");
    clock.advance(ofDays(92));
    expireAll();

    assertThat(count("sessions")).isZero();
    assertThat(count("daily_activity")).isEqualTo(1);
  }

  private void addVerdicts(String name) {
    run(
        NUMBERS
            + "INSERT INTO verdicts (container_id, scan, attempt, outcome, blocked, judged_at, document) SELECT 1, '"
            + name
            + "' || n, 1, 'passed', FALSE, NOW, '' FROM numbers");
  }

  private void expireAll() {
    do {
      catalog.ingestion().expireEntries();
    } while (catalog.ingestion().hasMoreToExpire());
  }

  private void run(String sql) {
    catalog
        .database()
        .transaction(handle -> handle.execute(sql.replace("NOW", String.valueOf(clock.millis()))));
  }

  private long count(String rows) {
    return catalog
        .database()
        .read(handle -> handle.select("SELECT count(*) FROM " + rows).mapTo(Long.class).one());
  }
}
