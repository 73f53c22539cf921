package io.plimsoll.catalog;

import static io.plimsoll.testing.TopologyDriver.TOPICS;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.catalog.anomalies.AnomalyView;
import io.plimsoll.catalog.containers.ColumnMap;
import io.plimsoll.catalog.containers.ColumnMapRows;
import io.plimsoll.catalog.database.JsonDocuments;
import io.plimsoll.catalog.verdicts.VerdictView;
import io.plimsoll.core.auto.ColumnReport;
import io.plimsoll.core.columns.ColumnMoves;
import io.plimsoll.core.history.Trigger;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.wire.messages.CommandReply;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@OnBothDatabases
class ColumnMapTest extends CatalogFixture {
  private static final LocalDate FIRST = LocalDate.parse("2026-01-01");

  @Test
  void theNewestNinetyDaysAreKeptAndADayOrANoteThatComesAgainReplacesItself() {
    profile(
        IntStream.range(0, 92)
            .mapToObj(it -> new ColumnMoves(FIRST.plusDays(it), Map.of("amount", 0.3), false))
            .toList(),
        "Sampled.");
    LocalDate last = FIRST.plusDays(91);

    profile(
        List.of(
            new ColumnMoves(
                last,
                Map.of("Tax", 1.001, "note", Double.NaN, "country", Double.POSITIVE_INFINITY),
                false)),
        "Capped.");

    ColumnMap map = catalog.containers().columnMap(catalog.containers().find(ORDERS).orElseThrow());
    assertThat(map.columns()).containsExactly("amount", "country", "Tax");
    assertThat(map.notes()).containsExactly("Capped.");
    assertThat(map.days())
        .hasSize(90)
        .startsWith(new ColumnMap.DayMoves(FIRST.plusDays(2), Map.of("amount", 0.3)))
        .endsWith(new ColumnMap.DayMoves(last, Map.of("Tax", 1.01, "country", 1000.0)));
  }

  @Test
  void aDayThatWasComparedWithNothingIsNeitherEvenNorUneven() {
    LocalDate uneven = FIRST.plusDays(1);
    LocalDate even = FIRST.plusDays(2);
    profile(
        List.of(
            new ColumnMoves(FIRST, Map.of(), null),
            new ColumnMoves(uneven, Map.of(), false),
            new ColumnMoves(even, Map.of(), true)),
        "Sampled.");
    long id = catalog.containers().find(ORDERS).orElseThrow().id();

    Map<LocalDate, ColumnReport> known =
        catalog.database().read(handle -> new ColumnMapRows(handle).evenness(id));

    assertThat(known)
        .isEqualTo(Map.of(uneven, ColumnReport.NONE, even, ColumnReport.ofEvenDay(even)));
  }

  @Test
  void aDocumentThatWasStoredWithoutDetailsHasNone() {
    assertThat(JsonDocuments.read("{\"id\": 1}", AnomalyView.class).details()).isEmpty();
    assertThat(JsonDocuments.read("{\"check_id\": 1}", VerdictView.ResultView.class).details())
        .isEmpty();
  }

  private void profile(List<ColumnMoves> days, String note) {
    Scan scan = new Scan(ORDERS, Trigger.LOAD, "a", 1, null);
    catalog
        .ingestion()
        .ingest(
            List.of(
                record(TOPICS.replies(), new CommandReply.Profiled(scan, days, List.of(note)))));
  }
}
