package io.plimsoll.datastores.databases;

import static io.plimsoll.datastores.Targets.read;
import static io.plimsoll.datastores.Targets.rowsOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.containers.Credentials;
import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.timeline.Timeline;
import io.plimsoll.core.timeline.TimelineRequest;
import io.plimsoll.datastores.Cancellation;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.Targets;
import io.plimsoll.datastores.connectors.standard.StandardCatalog;
import io.plimsoll.datastores.connectors.standard.StandardDialect;
import io.plimsoll.testing.TestClock;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** H2 stands for a warehouse whose metadata tells when a table has changed. */
class AnswerReuseTest {

  private static final ReadTarget ORDERS = ReadTarget.named("ORDERS");
  private static final TimelineRequest BY_DAY = new TimelineRequest("TS", false, null, 10);

  private final String url = "jdbc:h2:mem:" + UUID.randomUUID();
  private final TestClock clock = new TestClock("2026-03-04T12:00:00Z");
  private String version = "1";

  @AutoClose private Connection owner;
  @AutoClose private Datastore datastore;

  @BeforeEach
  void open() throws SQLException {
    owner = DriverManager.getConnection(url);
    execute("CREATE TABLE orders (ts TIMESTAMP); CREATE VIEW seen AS SELECT * FROM orders");
    add("2026-03-03 10:00:00");
    StandardCatalog catalog =
        new StandardCatalog() {
          @Override
          public Optional<String> version(ReadOnlyTransaction session, Table table) {
            return Optional.of(version);
          }
        };
    Dialect dialect =
        new StandardDialect(
            new DriverLogin(new org.h2.Driver(), new Credentials(url, null, null)), catalog) {};
    datastore =
        new DatabaseDatastore("shop", dialect, PostgresFixture.LIMITS, clock, new HashSet<>());
  }

  /** The row is added behind the version's back, to show which readings were taken anew. */
  @Test
  void rowsAreReadOnceForEachVersionUnlessAFilterOrAViewCouldDependOnMore() throws SQLException {
    assertThat(counts()).containsExactly(1L, 1L, 1L, 1L);

    add("2026-03-04 10:00:00");
    clock.advance(Duration.ofDays(1));
    assertThat(counts()).containsExactly(1L, 1L, 2L, 2L);

    version = "2";
    assertThat(counts()).containsExactly(2L, 2L, 2L, 2L);
  }

  @Test
  void theAgeOfAnUnchangedTableGrowsAndARowThatWasAheadComesDue() throws SQLException {
    ReadTarget fresh = Targets.fresh(ORDERS, "TS", "UTC");
    assertThat(hoursOld(fresh)).isEqualTo(26);
    clock.advance(Duration.ofHours(1));
    assertThat(hoursOld(fresh)).isEqualTo(27);

    add("2026-03-04 15:00:00");
    version = "2";
    assertThat(hoursOld(fresh)).isEqualTo(27);
    assertThat(timeline().newest()).isEqualTo("2026-03-03T10:00");
    clock.advance(Duration.ofHours(3));
    assertThat(hoursOld(fresh)).isEqualTo(1);
    assertThat(timeline().newest()).isEqualTo("2026-03-04T15:00");
  }

  @Test
  void anAnswerServesBesideOtherChecksButNeitherALoadNorForLong() throws SQLException {
    ReadTarget fresh = Targets.fresh(ORDERS, "TS", "UTC");
    Series[] mixed = {Series.ROW_COUNT, Series.STALENESS, Series.ROW_COUNT.where("1 = 1")};
    assertThat(rowsOf(read(datastore, fresh, mixed))).isEqualTo(1);
    add("2026-03-04 10:00:00");
    assertThat(rowsOf(read(datastore, fresh, mixed))).isEqualTo(1);
    clock.advance(Duration.ofDays(8));
    assertThat(rowsOf(read(datastore, fresh, mixed))).isEqualTo(2);

    assertThat(timeline().total()).isEqualTo(2);
    add("2026-03-05 10:00:00");
    assertThat(
            datastore
                .timeline(ORDERS, BY_DAY, clock.instant(), new Cancellation())
                .timeline()
                .total())
        .isEqualTo(3);
  }

  private List<Long> counts() {
    Series filtered = Series.ROW_COUNT.where("ts < localtimestamp + INTERVAL '99' YEAR");
    return List.of(
        rowsOf(read(datastore, ORDERS, Series.ROW_COUNT)),
        timeline().total(),
        read(datastore, ORDERS, filtered).valueOf(filtered).orElseThrow().decimal().longValue(),
        rowsOf(read(datastore, ReadTarget.named("SEEN"), Series.ROW_COUNT)));
  }

  private Timeline timeline() {
    return datastore.timeline(ORDERS, BY_DAY, null, new Cancellation()).timeline();
  }

  private long hoursOld(ReadTarget target) {
    return Duration.ofMillis(
            read(datastore, target, Series.STALENESS)
                .valueOf(Series.STALENESS)
                .orElseThrow()
                .decimal()
                .longValue())
        .toHours();
  }

  private void add(String time) throws SQLException {
    execute("INSERT INTO orders VALUES ('" + time + "')");
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = owner.createStatement()) {
      statement.execute(sql);
    }
  }
}
