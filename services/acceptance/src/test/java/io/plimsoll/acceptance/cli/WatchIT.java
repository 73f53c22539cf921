package io.plimsoll.acceptance.cli;

import static io.plimsoll.acceptance.fixture.Waiting.waitFor;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.ClosedPort;
import io.plimsoll.acceptance.fixture.Exit;
import io.plimsoll.acceptance.fixture.FakeClock;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.StartsServers;
import io.plimsoll.acceptance.fixture.Workspace;
import io.plimsoll.testing.MockEndpoint;
import io.plimsoll.testing.ServiceRules;
import io.plimsoll.testing.TestDatabase;
import io.plimsoll.testing.warehouse.Fault;
import io.plimsoll.testing.warehouse.SyntheticTable;
import io.plimsoll.testing.warehouse.SyntheticWarehouse;
import io.plimsoll.testing.warehouse.TableKind;
import io.plimsoll.testing.warehouse.WarehouseWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The first days of {@code watch} on a made-up warehouse, under a clock that jumps ahead. */
@StartsServers
class WatchIT {
  private static final ZoneId ZONE = ZoneId.of("America/Los_Angeles");
  private static final LocalDate START = LocalDate.of(2026, 5, 4);
  private static final LocalDate FAULTY = START.plusDays(3);

  private final FakeClock clock = new FakeClock();
  private final List<SyntheticTable> tables =
      Stream.of(
              TableKind.NIGHTLY,
              TableKind.THREE_DAYS_BEHIND,
              TableKind.STREAM_WITH_RETENTION,
              TableKind.REPLACED,
              TableKind.SNAPSHOTS,
              TableKind.MOVING,
              TableKind.STATIC,
              TableKind.NO_TIME_COLUMN)
          .map(
              kind ->
                  SyntheticWarehouse.table(
                      kind, kind.name().hashCode(), START, FAULTY, faultsOf(kind)))
          .toList();

  private static Map<LocalDate, Fault> faultsOf(TableKind kind) {
    return switch (kind) {
      case NIGHTLY -> Map.of(START.minusDays(9), Fault.MISSED, FAULTY, Fault.DOUBLED);
      case REPLACED -> Map.of(FAULTY, Fault.MISSED);
      case STREAM_WITH_RETENTION -> Map.of(FAULTY, Fault.DEAD);
      case STATIC -> Map.of(FAULTY, Fault.TRUNCATED);
      default -> Map.of();
    };
  }

  @Test
  void itIsQuietUntilSomethingBreaksAndCarriesOnAfterARestart() throws Exception {
    Workspace plain = Workspace.create();
    Workspace workspace = clock.setIn(plain);
    try (TestDatabase shop = TestDatabase.create();
        WarehouseWriter writer = new WarehouseWriter(shop.ownerUrl(), plain.path("lake"), ZONE);
        MockEndpoint slack = new MockEndpoint(ServiceRules.slack(Clock.systemUTC()))) {
      String[] arguments = {
        "%s?user=%s&password=%s".formatted(shop.url(), shop.readerName(), shop.readerPassword()),
        "--notify=" + slack.url(),
        "--notify-type=slack"
      };
      Instant start = moveClock(START, 16);
      for (SyntheticTable table : tables) {
        writer.create(table, start);
      }
      try (Server server = watch(workspace, arguments)) {
        assertThat(server.program().out())
            .containsPattern(
                "public.nightly: Loaded .* by ordered_at.*\\n.*public.nightly got 0 rows")
            .contains("public.stream_with_retention: A stream", "Watching 8 tables");
        shop.execute("CREATE TABLE later AS SELECT 1 AS id");
        for (int hours = 24 + 7; hours < 24 * 3; hours += 9) {
          advance(writer, server, START.plusDays(hours / 24), hours % 24);
        }
        assertThat(server.api().items("/api/anomalies")).isEmpty();
        assertThat(server.api().find("warehouse", "public.later")).isPresent();
        assertThat(server.program().stop().err()).doesNotContain(shop.readerPassword());
      }

      advance(writer, null, FAULTY, 15);
      try (Server server = watch(workspace, arguments)) {
        assertThat(server.program().err()).doesNotContain("Rebuilding");
        List<String> broken =
            List.of(
                "public.nightly",
                "public.replaced",
                "public.stream_with_retention",
                "public.static");
        waitFor("the alerts")
            .untilAsserted(() -> assertThat(slack.accepted().toString()).contains(broken));
        assertThat(server.api().items("/api/anomalies"))
            .map(it -> it.text("container"))
            .containsExactlyInAnyOrderElementsOf(broken);
        server.program().stop();
      }
      try (Stream<Path> files = Files.walk(plain.path("home"))) {
        assertThat(files.filter(Files::isRegularFile))
            .isNotEmpty()
            .allSatisfy(
                file ->
                    assertThat(Files.readString(file, ISO_8859_1))
                        .as(file.toString())
                        .doesNotContain(shop.readerPassword(), MockEndpoint.SECRET_PATH));
      }
    }
  }

  @Test
  void aDatabaseThatCannotBeReachedEndsItWithTheCause() {
    Exit exit =
        Workspace.create()
            .startOnFreePorts(
                "watch", "jdbc:postgresql://" + ClosedPort.ADDRESS + "/shop?password=hunter2")
            .awaitExit();

    assertThat(exit.expect(2).err()).containsIgnoringCase("connect").doesNotContain("hunter2");
  }

  private static Server watch(Workspace workspace, String[] arguments) {
    Server server = Server.onceReady(workspace, workspace.startOnFreePorts("watch", arguments));
    server.program().awaitOutput("Console: http");
    return server;
  }

  /** Loads the tables up to an hour, moves the clock there, and waits until the stream is read. */
  private void advance(WarehouseWriter writer, Server server, LocalDate day, int hour)
      throws Exception {
    for (SyntheticTable table : tables) {
      writer.advance(table, day.atTime(hour, 0).atZone(ZONE).toInstant());
    }
    Instant now = moveClock(day, hour);
    if (server != null) {
      String verdicts =
          server.api().find("warehouse", "public.stream_with_retention").orElseThrow().route()
              + "/verdicts";
      waitFor("a reading at " + now)
          .until(
              () ->
                  server.api().items(verdicts).stream()
                      .anyMatch(it -> !Instant.parse(it.text("measured_at")).isBefore(now)));
    }
  }

  private Instant moveClock(LocalDate day, int hour) {
    Instant time = day.atTime(hour, 0).atZone(ZONE).toInstant();
    clock.setAhead(Duration.between(Instant.now(), time).plusSeconds(2));
    return time;
  }
}
