package io.plimsoll.catalog.deadletters;

import io.plimsoll.catalog.database.Database;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.core.input.Labelled;
import io.plimsoll.wire.topics.Topic;
import io.plimsoll.wire.topics.Topics;
import java.time.Clock;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.jspecify.annotations.Nullable;

/** Lists dead letters, and puts their bytes back where they came from. */
public final class DeadLetters {
  /** Whether a letter has been resent since it was last turned away. */
  public enum Status implements Labelled {
    WAITING,
    RESENT
  }

  /**
   * What became of a letter.
   *
   * @param outcome resent, skipped or refused
   */
  public record Resending(long id, @Nullable String topic, String outcome, @Nullable String why) {}

  private final Database database;
  private final Topics topics;
  private final Clock clock;

  public DeadLetters(Database database, Topics topics, Clock clock) {
    this.database = database;
    this.topics = topics;
    this.clock = clock;
  }

  public Page<DeadLetterView> list(
      @Nullable String topic, @Nullable Status status, Page.Request request) {
    return database.read(handle -> new DeadLetterRows(handle).list(topic, status, request));
  }

  public Resending resend(long id, Producer<byte[], byte[]> producer) {
    DeadLetterRows.Resendable found =
        database.read(handle -> new DeadLetterRows(handle).find(id)).orElse(null);
    if (found == null) {
      return new Resending(id, null, "refused", "There is no dead letter with this id.");
    }
    DeadLetterView letter = found.letter();
    if (letter.resentAt() != null) {
      return new Resending(id, letter.topic(), "skipped", "It has been resent already.");
    }
    Optional<String> refusal = refusalOf(letter, producer);
    if (refusal.isPresent()) {
      return new Resending(id, letter.topic(), "refused", refusal.get());
    }
    try {
      send(found.record(), producer);
    } catch (AuthorizationException e) {
      return new Resending(
          id, letter.topic(), "refused", "The catalog's Kafka account may not write to its topic.");
    }
    database.transaction(handle -> new DeadLetterRows(handle).markResent(letter, clock.instant()));
    return new Resending(id, letter.topic(), "resent", null);
  }

  /** The topic of dead letters is public, so what a letter says of its origin is not trusted. */
  private Optional<String> refusalOf(DeadLetterView letter, Producer<byte[], byte[]> producer) {
    Topic<?> origin =
        topics.all().stream()
            .filter(
                topic ->
                    topic.name().equals(letter.topic())
                        && !topic.name().equals(topics.deadLetters().name()))
            .findFirst()
            .orElse(null);
    if (origin == null || letter.partition() >= producer.partitionsFor(origin.name()).size()) {
      return Optional.of(
          "It does not come from a topic and partition that this installation reads.");
    }
    if (origin.compacted()) {
      return Optional.of("Its topic is compacted, so it would replace a newer record.");
    }
    return Optional.of("Only the start of it was kept. Send a smaller one from where it came.")
        .filter(it -> letter.truncated());
  }

  private static void send(
      ProducerRecord<byte[], byte[]> record, Producer<byte[], byte[]> producer) {
    try {
      producer.send(record).get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof KafkaException refusal ? refusal : new KafkaException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new KafkaException(e);
    }
  }
}
