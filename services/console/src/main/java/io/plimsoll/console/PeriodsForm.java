package io.plimsoll.console;

import io.plimsoll.catalog.charts.ChartPeriod;
import io.plimsoll.console.forms.Form;
import io.plimsoll.console.forms.FormInput;
import io.plimsoll.console.forms.FormValues;
import java.util.List;
import java.util.stream.Stream;

/** The controls above a chart. */
public final class PeriodsForm {
  public static final List<FormInput.Option> GROUPS =
      Stream.of(ChartPeriod.values())
          .map(it -> new FormInput.Option(it.label(), Html.words(it.label())))
          .toList();

  public static final FormInput REPORT_DATE =
      FormInput.of("report_date", "Report date, if not today", FormInput.Type.DATE, "");

  private PeriodsForm() {}

  public static Form of(FormValues query) {
    return Form.of(
        List.of(FormInput.choice("group_by", "Group by", "", GROUPS), REPORT_DATE), query);
  }
}
