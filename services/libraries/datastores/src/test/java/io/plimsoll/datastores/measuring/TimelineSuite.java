package io.plimsoll.datastores.measuring;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.containers.FileFormat;
import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.timeline.Timeline;
import io.plimsoll.core.timeline.TimelineRequest;
import io.plimsoll.datastores.Cancellation;
import io.plimsoll.datastores.TimelineResult;
import java.time.ZoneId;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Short ways to ask an engine for a timeline, at noon on 2026-03-04, UTC. */
public abstract class TimelineSuite extends Suite {
  protected static TimelineRequest named(@Nullable String column) {
    return new TimelineRequest(column, false, null, 10_000);
  }

  protected static TimelineRequest searching(@Nullable String known) {
    return new TimelineRequest(known, true, null, 10_000);
  }

  protected static ReadTarget inZone(ReadTarget target, String zone) {
    return new ReadTarget(
        target.container(), target.query(), false, null, ZoneId.of(zone), FileFormat.NONE);
  }

  protected Timeline timeline(ReadTarget target, TimelineRequest request) {
    TimelineResult result = result(target, request);
    assertThat(result.reading().error()).isNull();
    assertThat(result.problem()).isNull();
    Timeline timeline = requireNonNull(result.timeline());
    assertThat(answer(result.reading(), Series.ROW_COUNT)).isEqualTo("" + timeline.total());
    return timeline;
  }

  protected TimelineResult result(ReadTarget target, TimelineRequest request) {
    AtomicReference<TimelineResult> result = new AtomicReference<>();
    engine()
        .ask(
            datastore -> {
              TimelineResult found = datastore.timeline(target, request, null, new Cancellation());
              result.set(found);
              return found.reading();
            });
    return requireNonNull(result.get());
  }

  protected static String listed(Map<?, ?> values) {
    return values.entrySet().stream()
        .map(entry -> entry.getKey() + "=" + entry.getValue())
        .collect(joining(" "))
        .replace("2026-", "");
  }
}
