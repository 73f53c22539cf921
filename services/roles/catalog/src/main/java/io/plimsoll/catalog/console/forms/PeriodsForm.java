package io.plimsoll.catalog.console.forms;

import io.plimsoll.catalog.charts.GroupBy;
import io.plimsoll.catalog.console.Html;
import java.util.List;
import java.util.stream.Stream;

/** The controls above a chart. */
public final class PeriodsForm {
  public static final List<Input.Option> GROUPS =
      Stream.of(GroupBy.values())
          .map(it -> new Input.Option(it.label(), Html.words(it.label())))
          .toList();

  public static final Input REPORT_DATE =
      Input.of("report_date", "Report date, if not today", Input.Type.DATE, "");

  private PeriodsForm() {}

  public static Form of(Typed query) {
    return Form.of(List.of(Input.choice("group_by", "Group by", "", GROUPS), REPORT_DATE), query);
  }
}
