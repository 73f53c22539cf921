package io.plimsoll.datastores;

import static java.time.ZoneOffset.UTC;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.containers.ContainerDescription;
import io.plimsoll.core.containers.FileFormat;
import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.ReadingRequest;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Short ways to ask a datastore something. */
public final class Targets {
  private Targets() {}

  public static ReadTarget computed(String select) {
    return new ReadTarget("computed", select, false, null, UTC, FileFormat.NONE);
  }

  public static ReadTarget fresh(ReadTarget target, String column, String zone) {
    return new ReadTarget(
        target.container(),
        target.query(),
        target.estimatesCount(),
        column,
        ZoneId.of(zone),
        FileFormat.NONE);
  }

  public static ReadTarget estimated(ReadTarget target) {
    return new ReadTarget(
        target.container(),
        target.query(),
        true,
        target.freshnessColumn(),
        target.timeZone(),
        FileFormat.NONE);
  }

  public static Reading read(Datastore datastore, ReadTarget target, Series... series) {
    return datastore.read(target, ReadingRequest.of(Set.of(series)), new Cancellation());
  }

  public static long rowsOf(Reading reading) {
    assertThat(reading.error()).isNull();
    return reading.valueOf(Series.ROW_COUNT).orElseThrow().decimal().longValueExact();
  }

  /** Each column as its name and type, then any statistics: nulls, distinct, min, max and mean. */
  public static List<String> columnsOf(ReadResult inspection) {
    assertThat(inspection.reading().error()).isNull();
    return inspection.description().columns().stream().map(Targets::shown).toList();
  }

  /** Each container as its name, kind and columns. */
  public static List<String> discover(Datastore datastore) {
    List<String> found = new ArrayList<>();
    List<Integer> totals = new ArrayList<>();
    Datastore.Listener listener =
        (container, total) -> {
          List<String> columns = container.columns().stream().map(Targets::shown).toList();
          found.add(container.name() + " " + container.kind().label() + " " + columns);
          totals.add(total);
        };
    assertThat(datastore.discover(listener, new Cancellation())).isEmpty();
    assertThat(totals).allMatch(total -> total == found.size());
    return found;
  }

  private static String shown(ContainerDescription.Column column) {
    ContainerDescription.Statistics s = column.statistics();
    String head = column.name() + " " + column.type();
    return s == null
        ? head
        : Stream.of(s.nullCount(), s.distinctCount(), s.min(), s.max(), s.mean())
            .map(value -> Objects.toString(value, "-"))
            .collect(joining(" ", head + ": ", ""));
  }
}
