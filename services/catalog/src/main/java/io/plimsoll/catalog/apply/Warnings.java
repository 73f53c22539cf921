package io.plimsoll.catalog.apply;

import io.plimsoll.catalog.checks.CheckSpec;
import io.plimsoll.core.checks.CheckStatus;
import io.plimsoll.core.containers.ContainerSettings;
import io.plimsoll.core.containers.DatastoreKind;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.input.Text;
import java.util.ArrayList;
import java.util.List;

/** What a declaration asks for that will not do what its author expects. */
final class Warnings {
  private Warnings() {}

  static List<String> of(Declaration declared, DatastoreKind kind) {
    ContainerSettings settings = declared.settings();
    String container = Text.shortened(declared.name().toString());
    boolean scheduled = settings.schedule() != null;
    List<String> warnings = new ArrayList<>();
    for (Declaration.DeclaredCheck check : declared.checks()) {
      CheckSpec spec = check.spec();
      Series series = spec.rule().assertion().series();
      String subject = "%s: the check %s ".formatted(container, Text.quoted(spec.name()));
      if (spec.status() != CheckStatus.ACTIVE || series.metric() == Metric.LATENESS) {
        continue;
      }
      if (!settings.scanOnLoad() && !scheduled) {
        warnings.add(
            subject
                + "has nothing to trigger it, since scan_on_load is false: add a schedule, or it is judged only by scans on request.");
      } else if (series.equals(Series.STALENESS) && !scheduled) {
        warnings.add(
            subject
                + "is judged only when a load arrives, so it cannot notice one that never does: add a schedule.");
      } else if (series.equals(Series.ROW_COUNT)
          && scheduled
          && settings.comesFromLoads(series, kind)) {
        warnings.add(
            subject
                + "will be an error at each scheduled scan, since only loads bring this container's count.");
      }
    }
    if (!scheduled
        && (settings.freshness().learnsChecks()
            || (settings.volume().learnsChecks() && !settings.scanOnLoad()))) {
      warnings.add(
          container
              + ": tracking only records, so its AI Managed checks need a schedule to trigger them.");
    }
    return warnings;
  }
}
