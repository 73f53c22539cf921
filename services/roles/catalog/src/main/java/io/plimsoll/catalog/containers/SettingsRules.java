package io.plimsoll.catalog.containers;

import io.plimsoll.core.containers.ContainerSettings;
import io.plimsoll.core.containers.CountSource;
import io.plimsoll.core.containers.DatastoreKind;
import io.plimsoll.core.containers.FileFormat;
import io.plimsoll.core.input.Fields;
import io.plimsoll.runtime.schedules.Schedule;

/**
 * What makes settings wrong beyond their own fields: a cron that does not parse, or the kind of
 * datastore.
 */
public final class SettingsRules {
  private SettingsRules() {}

  /** Returns the settings, or refuses them as a field of {@code request}. */
  public static ContainerSettings checked(
      ContainerSettings settings, DatastoreKind kind, Fields request) {
    String schedule = settings.schedule();
    if (schedule != null) {
      request.build(() -> Schedule.parse("schedule", schedule, settings.timeZone()));
    }
    if (kind != DatastoreKind.FILES && settings.fileFormat().isSet()) {
      throw request.invalid(FileFormat.SETTING, "is only for the containers of a folder");
    }
    if (kind == DatastoreKind.PUSH) {
      String reason = " a push datastore, which is never queried";
      if (settings.query() != null) {
        throw request.invalid("query", "cannot be run on" + reason);
      }
      if (settings.freshnessColumn() != null) {
        throw request.invalid("freshness_column", "cannot be read from" + reason);
      }
      if (settings.timeColumn() != null) {
        throw request.invalid("time_column", "cannot be read from" + reason);
      }
      if (settings.count() == CountSource.ESTIMATE) {
        throw request.invalid("count", "cannot be an estimate on" + reason);
      }
    }
    return settings;
  }
}
