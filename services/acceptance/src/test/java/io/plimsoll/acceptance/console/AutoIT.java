package io.plimsoll.acceptance.console;

import static java.time.ZoneOffset.UTC;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Api;
import io.plimsoll.acceptance.fixture.ContainerApi;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.Shared;
import io.plimsoll.acceptance.fixture.Waiting;
import io.plimsoll.testing.warehouse.Orders;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The rule {@code auto} in the console and on the command line. */
class AutoIT {
  private final Server server = Shared.server();

  /** Sixty days of about 500 rows through yesterday, whose own are doubled. One day has none. */
  private static String orders(LocalDate today) {
    return IntStream.rangeClosed(1, 60)
        .filter(ago -> ago != 12)
        .mapToObj(
            ago ->
                ("1," + today.minusDays(ago) + "\n")
                    .repeat((480 + ago * 37 % 41) * (ago == 1 ? 2 : 1)))
        .collect(joining("", "id,order_date\n", ""));
  }

  /** Four weeks of orders through yesterday, whose own lack a country. */
  private static String ordersWithoutBritain(LocalDate yesterday) {
    StringBuilder csv = new StringBuilder(String.join(",", Orders.COLUMNS) + "\n");
    for (int ago = 28; ago >= 0; ago--) {
      // The same rows on whatever date this runs.
      List<Map<String, String>> rows = Orders.of(LocalDate.of(2026, 3, 1).minusDays(ago));
      String date = yesterday.minusDays(ago).toString();
      rows.forEach(row -> row.put("ordered_at", date));
      if (ago == 0) {
        rows.forEach(row -> row.replace("country", "GB", "US"));
      }
      csv.append(Orders.csv(rows));
    }
    return csv.toString();
  }

  @Test
  void anIncidentInAColumnIsDrawnOnItsAnomalyAndOnTheContainersMap() {
    ContainerApi file = server.api().container("lake", Api.uniqueName() + ".csv");
    server
        .cli()
        .write("lake/" + file.name(), ordersWithoutBritain(LocalDate.now(UTC).minusDays(1)));
    file.tryCheck("{}", "{rule: 'auto'}").ok();
    String anomaly = file.load(file.event()).text("results.0.anomaly_id");

    try (Chromium admin = Chromium.signedIn(server, "admin", server.token())) {
      admin.page.navigate("/anomalies/" + anomaly);
      admin.sees("#details", "has no rows where country = 'GB'");
      admin.sees("#details", "SELECT");
      admin.sees("main", "Failed or warned");
      assertThat(admin.page.getByText("To list the").count()).isOne();

      admin.page.navigate(ConsoleIT.pageOf(file));
      admin.sees("#column-map", "country");
    }
  }

  @Test
  void aCheckFromTheFormConcludesChartsEachDayAndIsTheBacktestsDefault() {
    ContainerApi file = server.api().container("lake", Api.uniqueName() + ".csv");
    LocalDate today = LocalDate.now(UTC);
    server.cli().write("lake/" + file.name(), orders(today));
    try (Chromium admin = Chromium.signedIn(server, "admin", server.token())) {
      admin.page.navigate(ConsoleIT.pageOf(file));
      admin.follow("Add a check");
      admin.page.getByText("Works out how the table is loaded").click();
      admin.field("Lag in days").fill("1");
      admin.press("Save and activate");
      admin.sees("#standing", "Active");
      String checkPage = admin.page.url();

      assertThat(server.cli().run("backfill", file.fullName()).out()).contains("rebuilt 60 days");
      file.load(file.event());
      Waiting.waitFor("the days")
          .untilAsserted(
              () ->
                  assertThat(
                          server.cli().run("backtest", "--stored", file.fullName()).expect(0).out())
                      .contains(
                          today.minusDays(12) + "  failed",
                          today.minusDays(1) + "  failed",
                          "Rows of each day",
                          "auto: 2 alarms"));

      admin.page.navigate(ConsoleIT.pageOf(file));
      admin.sees("#summary", "by order_date");
      admin.sees("#new-rows .pin.count", "1");
      admin.sees("#volume figcaption", "Row count");
      assertThat(admin.page.locator("#volume .subtitle").count()).isZero();
      admin.page.navigate(checkPage);
      admin.sees("h2", "Rows of each day");
      admin.page.navigate("/anomalies/" + file.anomalies().get(0).text("id"));
      admin.sees("main", "Rows of each day");
    }
  }
}
