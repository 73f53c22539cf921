package io.plimsoll.acceptance.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Api;
import io.plimsoll.acceptance.fixture.ContainerApi;
import io.plimsoll.acceptance.fixture.Json;
import io.plimsoll.acceptance.fixture.SharedWarehouse;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The three worked examples of the rule, with their payloads' every field. */
class TimeDistributionIT {
  @ParameterizedTest(name = "{1}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      ordered_at       | Daily   | 5000  | 20000 | day   | 11000 1430 12000 11500  |                       | 1430
      event_time       | Hourly  | 150   | 1200  | hour  | 800 900 1905 850        |                       | 1905
      transaction_date | Monthly | 40000 | 90000 | month | 50000 18250 55000 60000 | status <> 'cancelled' | 18250
      """)
  void oneSegmentOfFourOutsideItsRangeRaisesAShapeAnomaly(
      String field,
      String interval,
      int min,
      int max,
      String unit,
      String sizes,
      String filter,
      String failing) {
    Api api = SharedWarehouse.server().api();
    String table = "public." + Api.uniqueName();
    SharedWarehouse.execute(
        """
        CREATE TABLE %s AS
        SELECT timestamp '2025-11-01 00:10' + (place - 1) * interval '1 %s' AS %s, 'paid' AS status
        FROM unnest(ARRAY[%s]) WITH ORDINALITY segments(size, place), generate_series(1, size)
        """
            .formatted(table, unit, field, sizes.replace(' ', ',')));
    if (filter != null) {
      SharedWarehouse.execute(
          "INSERT INTO "
              + table
              + " SELECT '2025-12-02', 'cancelled' FROM generate_series(1, 30000)");
    }
    ContainerApi container = api.container("warehouse", table);
    container
        .tryCheck(
            "{interval_name: '%s', min_size: %d, max_size: %d}".formatted(interval, min, max),
            Json.of(
                    """
                {description: 'Each segment is of a usual size.', rule: 'timeDistributionSize', fields: ['%s'],
                 tags: ['distribution'], additional_metadata: {jira: 'DATA-1'}, template_id: null,
                 status: 'Active', owner_id: 1, default_anomaly_assignee_id: 1}
                """
                        .formatted(field))
                .with("filter", filter)
                .toString())
        .expect(201);

    Json result = container.load(container.event()).at("results.0");

    assertThat(result.texts("outcome", "value", "breaches.listed.0.observed"))
        .containsExactly("failed", "0.25", failing);
    assertThat(result.text("message"))
        .startsWith("25% ")
        .endsWith(filter == null ? "." : "[filter: " + filter + "]");
    assertThat(result.text("sql")).contains(field);
    assertThat(
            api.get("/api/anomalies/" + result.text("anomaly_id"))
                .ok()
                .texts("type", "assignee_id", "tags.0"))
        .containsExactly("shape", "1", "distribution");
  }
}
