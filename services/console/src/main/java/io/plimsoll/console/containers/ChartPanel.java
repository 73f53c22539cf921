package io.plimsoll.console.containers;

import static java.util.Comparator.comparing;

import io.plimsoll.catalog.charts.Chart;
import io.plimsoll.catalog.charts.ChartRequest;
import io.plimsoll.catalog.checks.StoredCheck;
import io.plimsoll.console.PeriodsForm;
import io.plimsoll.console.forms.FormInput;
import io.plimsoll.console.forms.FormValues;
import io.plimsoll.core.history.Series;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One chart of a container's page.
 *
 * @param control the parameter that its select sets: which check's limits, or a card's own periods
 * @param check whose limits it shows
 */
public record ChartPanel(
    Chart chart,
    String control,
    List<FormInput.Option> options,
    String chosen,
    @Nullable StoredCheck check) {
  private static final String NO_CHECK = "none";

  /** A panel before its chart is drawn, so that all of a page's can be drawn at once. */
  record Plan(ChartRequest request, String control, List<FormInput.Option> options, String chosen) {
    ChartPanel with(Chart chart) {
      return new ChartPanel(chart, control, options, chosen, request.check());
    }
  }

  /**
   * Volume or freshness, with the limits of the chosen check, or else of the first that is Active.
   */
  static Plan tracked(Series series, String control, List<StoredCheck> checks, FormValues query) {
    List<StoredCheck> candidates =
        checks.stream()
            .filter(it -> it.spec().rule().assertion().series().equals(series))
            .sorted(comparing(it -> it.spec().status()))
            .toList();
    String wanted = query.get(control);
    StoredCheck selected =
        candidates.stream()
            .filter(it -> Long.toString(it.id()).equals(wanted))
            .findFirst()
            .or(() -> candidates.stream().filter(it -> !wanted.equals(NO_CHECK)).findFirst())
            .orElse(null);
    List<FormInput.Option> options =
        candidates.isEmpty()
            ? List.of()
            : Stream.concat(
                    candidates.stream()
                        .map(it -> new FormInput.Option(Long.toString(it.id()), it.spec().name())),
                    Stream.of(new FormInput.Option(NO_CHECK, "No limits")))
                .toList();
    return new Plan(
        ChartRequest.tracked(series, selected, span(query, "group_by")),
        control,
        options,
        selected == null ? NO_CHECK : Long.toString(selected.id()));
  }

  static Plan card(StoredCheck check, FormValues query) {
    String control = "group_by_" + check.id();
    ChartRequest.Span span = span(query, control);
    return new Plan(
        ChartRequest.of(check, span), control, PeriodsForm.GROUPS, span.groupBy().label());
  }

  private static ChartRequest.Span span(FormValues query, String groupBy) {
    return ChartRequest.Span.of(query.get(groupBy), query.get("report_date"));
  }
}
