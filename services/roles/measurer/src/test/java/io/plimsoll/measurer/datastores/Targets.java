package io.plimsoll.measurer.datastores;

import static java.time.ZoneOffset.UTC;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.containers.Description;
import io.plimsoll.core.containers.Target;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.Survey;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Short ways to ask a datastore something. */
public final class Targets {
  private Targets() {}

  public static Target computed(String select) {
    return new Target("computed", select, false, null, UTC);
  }

  public static Target fresh(Target target, String column, String zone) {
    return new Target(
        target.container(), target.query(), target.estimatesCount(), column, ZoneId.of(zone));
  }

  public static Target estimated(Target target) {
    return new Target(
        target.container(), target.query(), true, target.freshnessColumn(), target.timeZone());
  }

  public static Reading read(Datastore datastore, Target target, Series... series) {
    return datastore.read(target, Survey.of(Set.of(series)), new Cancellation());
  }

  public static long rowsOf(Reading reading) {
    assertThat(reading.error()).isNull();
    return reading.valueOf(Series.ROW_COUNT).orElseThrow().decimal().longValueExact();
  }

  /** Each column as its name and type, then any statistics: nulls, distinct, min, max and mean. */
  public static List<String> columnsOf(Inspection inspection) {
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

  private static String shown(Description.Column column) {
    Description.Statistics s = column.statistics();
    String head = column.name() + " " + column.type();
    return s == null
        ? head
        : Stream.of(s.nullCount(), s.distinctCount(), s.min(), s.max(), s.mean())
            .map(value -> Objects.toString(value, "-"))
            .collect(joining(" ", head + ": ", ""));
  }
}
