package io.plimsoll.notifier;

import io.plimsoll.runtime.streams.StoreDefinition;
import io.plimsoll.runtime.streams.TaskContext;
import io.plimsoll.runtime.streams.TypedStore;
import io.plimsoll.wire.codecs.Codec;
import io.plimsoll.wire.topics.Keys;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * What keeps a replay silent. With its state, a task remembers what it has dealt with; without, it
 * takes all that came before its first start as dealt with. So an outage of any length loses
 * nothing.
 */
final class DeduplicationStore {
  static final StoreDefinition<Long> STORE = new StoreDefinition<>("remembered", Codec.LONG);

  /** The other services may have started a little sooner, or their clocks be behind. */
  private static final Duration HEAD_START = Duration.ofMinutes(10);

  private static final Duration KEPT = Duration.ofDays(400);

  private static final String FIRST_START = "first-start";
  private static final String LAST_PLACE = "last-place";

  private final TaskContext task;
  private final TypedStore<Long> remembered;
  private final PrefixedStore<Long> marks;

  DeduplicationStore(TaskContext task) {
    this.task = task;
    this.remembered = task.store(STORE);
    this.marks = new PrefixedStore<>(task, "marks", Codec.LONG);
  }

  boolean holds(Object... deed) {
    return remembered.get(Keys.of(deed)).isPresent();
  }

  /** Whether it was new. */
  boolean add(Object... deed) {
    if (holds(deed)) {
      return false;
    }
    remembered.put(Keys.of(deed), task.now().toEpochMilli());
    return true;
  }

  /** A part of a key that sorts after every one given before. */
  String nextPlace() {
    long place = marks.get(LAST_PLACE).orElse(0L) + 1;
    marks.put(LAST_PLACE, place);
    return Keys.ordered(place);
  }

  boolean predatesFirstStart(Instant time) {
    return time.isBefore(firstStart().minus(HEAD_START));
  }

  Instant firstStart() {
    Optional<Long> known = marks.get(FIRST_START);
    if (known.isEmpty()) {
      marks.put(FIRST_START, task.now().toEpochMilli());
    }
    return known.map(Instant::ofEpochMilli).orElseGet(task::now);
  }

  void forgetOld() {
    long horizon = task.now().minus(KEPT).toEpochMilli();
    remembered.sweep(at -> at < horizon);
  }
}
