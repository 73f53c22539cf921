package io.plimsoll.catalog.canary;

import io.plimsoll.catalog.database.Database;
import io.plimsoll.catalog.database.Outbox;
import io.plimsoll.wire.messages.Canary;
import io.plimsoll.wire.topics.Topic;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntSupplier;
import org.jdbi.v3.core.Handle;

/**
 * Sends a round of canaries through the outbox at each interval, and knows how old the last to come
 * back are. That is read from the database, so every replica says the same; and it is reckoned from
 * when they were sent, so neither a backlog nor an outage of the database can pass for health.
 */
public final class Canaries {
  private final Database database;
  private final Topic<Canary> topic;
  private final IntSupplier partitions;
  private final Duration interval;
  private final Clock clock;
  private final CanaryRows.Progress noneYet;
  private volatile Map<Canary.Stage, CanaryRows.Progress> progress = Map.of();

  public Canaries(
      Database database,
      Topic<Canary> topic,
      IntSupplier partitions,
      Duration interval,
      Clock clock) {
    this.database = database;
    this.topic = topic;
    this.partitions = partitions;
    this.interval = interval;
    this.clock = clock;
    this.noneYet = new CanaryRows.Progress(clock.instant(), false);
  }

  /** While Kafka is down, one round waits in the outbox and no other joins it. */
  public void sendIfDue() {
    List<Canary> round = Canary.round(partitions.getAsInt(), Instant.ofEpochMilli(clock.millis()));
    database.transaction(
        handle -> {
          CanaryRows rows = new CanaryRows(handle);
          boolean due = rows.claimRound(clock.instant(), interval) && !isWaiting(handle);
          if (due) {
            rows.expect(round);
            round.forEach(canary -> Outbox.add(handle, topic, canary));
          }
          return due;
        });
  }

  /** Reads what has come back, to any replica. */
  public void refresh() {
    progress = database.read(handle -> new CanaryRows(handle).progress(clock.instant()));
  }

  /** Asks no database, so it answers at once, and goes on growing while that is down. */
  public Duration ageAt(Canary.Stage stage) {
    return Duration.between(progress.getOrDefault(stage, noneYet).sentAt(), clock.instant()).abs();
  }

  /** Of the last canary to cross everything, on the partition that is furthest behind. */
  public Duration age() {
    return ageAt(Canary.Stage.NOTIFIER);
  }

  /** When the last round to cross everything was sent, if one has and it is recent. */
  public Optional<Instant> recentRound() {
    Duration recent = Collections.max(List.of(interval.multipliedBy(2), Duration.ofMinutes(1)));
    return Optional.ofNullable(progress.get(Canary.Stage.NOTIFIER))
        .filter(CanaryRows.Progress::passed)
        .map(CanaryRows.Progress::sentAt)
        .filter(sentAt -> Duration.between(sentAt, clock.instant()).abs().compareTo(recent) <= 0);
  }

  private boolean isWaiting(Handle handle) {
    return handle
        .select("SELECT 1 FROM outbox WHERE topic = ? LIMIT 1", topic.name())
        .mapTo(Integer.class)
        .findOne()
        .isPresent();
  }
}
