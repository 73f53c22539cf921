package io.plimsoll.catalog.lineage;

import io.plimsoll.catalog.http.HttpProblem;
import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.runtime.kafka.Publisher;
import io.plimsoll.wire.messages.LineageEvent;
import io.plimsoll.wire.topics.Topic;
import io.smallrye.mutiny.Uni;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Hands OpenLineage events to Kafka. Only the measurer knows the datastores' addresses, so it maps
 * them.
 */
public final class LineageEvents {
  /** What became of a batch. An event that is refused would be refused again. */
  public record Receipt(String status, Summary summary, List<Refusal> failedEvents) {}

  /** How many events a batch held, and how many of them were taken. */
  public record Summary(int received, int successful, int failed) {}

  /** Why one event of a batch, counted from 0, was not taken. */
  public record Refusal(int index, String reason, boolean retriable) {}

  private static final int MAX_REFUSALS_LISTED = 100;

  private final Publisher publisher;
  private final Topic<LineageEvent> topic;

  public LineageEvents(Publisher publisher, Topic<LineageEvent> topic) {
    this.publisher = publisher;
    this.topic = topic;
  }

  /**
   * Completes once Kafka has the event.
   *
   * @param allowed the datastores whose loads the sender may report; null for all
   */
  public Uni<Receipt> submit(DocumentValue event, @Nullable List<String> allowed) {
    return once(
        List.of(send(event, allowed)), new Receipt("success", new Summary(1, 1, 0), List.of()));
  }

  /** One bad event keeps no other out. */
  public Uni<Receipt> submitAll(DocumentValue batch, @Nullable List<String> allowed) {
    if (!(batch.raw() instanceof List<?> events)) {
      throw new InvalidInputException("", "A batch must be a JSON array of events");
    }
    List<CompletableFuture<Void>> sent = new ArrayList<>();
    List<Refusal> refusals = new ArrayList<>();
    for (int index = 0; index < events.size(); index++) {
      try {
        sent.add(
            send(
                new DocumentValue("", Objects.<Object>requireNonNullElse(events.get(index), "")),
                allowed));
      } catch (InvalidInputException e) {
        if (refusals.size() < MAX_REFUSALS_LISTED) {
          refusals.add(new Refusal(index, e.getMessage(), false));
        }
      }
    }
    return once(
        sent,
        new Receipt(
            refusals.isEmpty() ? "success" : "partial_success",
            new Summary(events.size(), sent.size(), events.size() - sent.size()),
            refusals));
  }

  private CompletableFuture<Void> send(DocumentValue written, @Nullable List<String> allowed) {
    LineageEvent event = LineageEvent.from(written.fields()).limitedTo(allowed);
    CompletableFuture<Void> acknowledged =
        event.isOfUse() ? publisher.publish(topic, event) : CompletableFuture.completedFuture(null);
    if (acknowledged.isCompletedExceptionally()) {
      // Each further event of a batch would wait for Kafka in turn.
      throw HttpProblem.unavailable("Kafka did not acknowledge the event.");
    }
    return acknowledged;
  }

  private static Uni<Receipt> once(List<CompletableFuture<Void>> sent, Receipt receipt) {
    return Uni.createFrom()
        .completionStage(CompletableFuture.allOf(sent.toArray(CompletableFuture<?>[]::new)))
        .replaceWith(receipt);
  }
}
