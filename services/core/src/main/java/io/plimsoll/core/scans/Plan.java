package io.plimsoll.core.scans;

import static java.util.Objects.requireNonNullElse;

import io.plimsoll.core.checks.Check;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.history.Series;
import java.time.Instant;
import java.time.LocalDate;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What a load or a scan judges, and so what must be read for it. */
public record Plan(Command command, Monitor monitor) {
  public List<Check> checks() {
    if (command instanceof Load load && (load.backfill() || !monitor.settings().scanOnLoad())) {
      return List.of();
    }
    return monitor.checks();
  }

  /** Each series once, however many checks use it. With none, the reading only proves access. */
  public Set<Series> series() {
    Set<Series> series = new LinkedHashSet<>();
    checks().forEach(check -> series.add(check.assertion().series()));
    if (command instanceof Load load && !load.backfill() && monitor.settings().volumeTracking()) {
      series.add(Series.ROW_COUNT);
    }
    return series;
  }

  /** The reading of a container that is never queried: what its load event says, as of then. */
  public Reading pushedReading(Instant now) {
    if (!(command instanceof Load load)) {
      return Reading.failed(
          now, "A push datastore cannot be scanned: only its load events carry counts.");
    }
    Long rows = load.totalRows();
    if (rows != null) {
      return Reading.of(
          load.occurredAt(), List.of(MeasuredValue.rowCount(rows, ValueSource.REPORTED)));
    }
    return series().isEmpty()
        ? Reading.of(load.occurredAt(), List.of())
        : Reading.failed(
            load.occurredAt(),
            "The load has no total_rows, and a push datastore is never queried: send the count with the event.");
  }

  public Measurement measurement(Reading reading, boolean recorded) {
    LocalDate localDay = LocalDate.ofInstant(reading.takenAt(), monitor.settings().timeZone());
    return new Measurement(
        command.scan(),
        requireNonNullElse(command.businessDate(), localDay),
        reading.restrictedTo(series()),
        recorded,
        command instanceof Load load ? load.rowsWritten() : null,
        monitor.revision(),
        checks());
  }
}
