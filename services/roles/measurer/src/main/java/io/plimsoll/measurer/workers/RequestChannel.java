package io.plimsoll.measurer.workers;

import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.measurer.messages.MeasureResponse;
import io.plimsoll.runtime.kafka.KafkaClients;
import io.plimsoll.runtime.roles.Health;
import io.plimsoll.runtime.roles.ServiceContext;
import io.plimsoll.runtime.settings.RoleName;
import io.plimsoll.wire.messages.DeadLetterRecord;
import io.plimsoll.wire.topics.Topic;
import io.plimsoll.wire.topics.Topics;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.subscription.Cancellable;
import io.smallrye.mutiny.subscription.MultiEmitter;
import io.smallrye.reactive.messaging.kafka.api.IncomingKafkaRecordMetadata;
import io.smallrye.reactive.messaging.kafka.api.OutgoingKafkaRecordMetadata;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.eclipse.microprofile.reactive.messaging.Acknowledgment;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.eclipse.microprofile.reactive.messaging.Message;
import org.eclipse.microprofile.reactive.messaging.Outgoing;

/**
 * Connects the workers to Kafka. A request is acknowledged on arrival, because SmallRye closes a
 * consumer that holds a record for a minute, which one slow count does. Losing one costs only time.
 */
@Singleton
public class RequestChannel {
  private static final String GROUP = "workers";
  private static final String REQUESTS = "measure-requests";
  private static final String READINGS = "readings";

  private final Topics topics;
  private final Clock clock;
  private final KafkaClients kafka;
  private final CompletableFuture<WorkerPool> workers = new CompletableFuture<>();
  private volatile Cancellable intake = () -> {};
  private volatile boolean ended;

  RequestChannel(ServiceContext context) {
    this.topics = context.topics();
    this.clock = context.clock();
    this.kafka = context.kafka();
  }

  /** The two channels' configuration. In a process that does not run the measurer they are off. */
  public static Map<String, String> configuration(ServiceContext context) {
    Map<String, Object> in = context.kafka().consumer(GROUP);
    in.put("topic", context.topics().measureRequests().name());
    in.put("key.deserializer", ByteArrayDeserializer.class.getName());
    in.put("value.deserializer", ByteArrayDeserializer.class.getName());
    in.put("graceful-shutdown", false);
    Map<String, Object> out = context.kafka().connection();
    out.put("topic", context.topics().readings().name());
    out.put("key.serializer", StringSerializer.class.getName());
    out.put("value.serializer", ByteArraySerializer.class.getName());
    out.put("acks", "all");
    // In a cycle, a request for each reading would cost the broker more than the reading did.
    out.put("linger.ms", 5);

    Map<String, String> all = new HashMap<>();
    Map.of("incoming." + REQUESTS, in, "outgoing." + READINGS, out)
        .forEach(
            (channel, settings) -> {
              settings.put("connector", "smallrye-kafka");
              settings.put("enabled", context.settings().roles().contains(RoleName.MEASURER));
              settings.put("tracing-enabled", false);
              settings.forEach(
                  (key, value) -> all.put("mp.messaging." + channel + "." + key, value.toString()));
            });
    return all;
  }

  @Incoming(REQUESTS)
  @Outgoing(READINGS)
  @Acknowledgment(Acknowledgment.Strategy.PRE_PROCESSING)
  Multi<Message<byte[]>> answer(Multi<Message<byte[]>> requests) {
    return Uni.createFrom()
        .completionStage(workers)
        .onItem()
        .transformToMulti(
            started ->
                Multi.createFrom()
                    .<Message<byte[]>>emitter(
                        out -> {
                          intake =
                              requests
                                  .subscribe()
                                  .with(
                                      request -> take(request, started, out),
                                      out::fail,
                                      out::complete);
                          out.onTermination(intake::cancel);
                        }))
        .onTermination()
        .invoke(() -> ended = true);
  }

  /** Lets requests flow. */
  public void open(WorkerPool started) {
    workers.complete(started);
  }

  /** Leaves new requests to the other replicas, and lets the readings in hand finish. */
  public void close() {
    if (workers.isDone()) {
      intake.cancel();
      kafka.leave(GROUP);
      workers.join().finish();
      workers.join().close();
    }
  }

  public Health health() {
    return ended ? Health.DEAD : Health.READY;
  }

  private void take(
      Message<byte[]> message, WorkerPool started, MultiEmitter<? super Message<byte[]>> out) {
    try {
      started.submit(
          topics.measureRequests().decode(message.getPayload()),
          response -> out.emit(to(MeasureResponse.topicOf(topics), response)));
    } catch (InvalidInputException | SerializationException e) {
      IncomingKafkaRecordMetadata<?, ?> record =
          message.getMetadata(IncomingKafkaRecordMetadata.class).orElseThrow();
      DeadLetterRecord.Origin origin =
          DeadLetterRecord.Origin.of(
              record.getTopic(),
              record.getPartition(),
              record.getOffset(),
              record.getTimestamp().toEpochMilli(),
              record.getHeaders());
      out.emit(
          to(
              topics.deadLetters(),
              DeadLetterRecord.of(
                  origin, (byte[]) record.getKey(), message.getPayload(), e, clock.instant())));
    }
  }

  private static <V> Message<byte[]> to(Topic<V> topic, V value) {
    return Message.of(topic.encode(value))
        .addMetadata(
            OutgoingKafkaRecordMetadata.<String>builder()
                .withTopic(topic.name())
                .withKey(topic.keyOf(value))
                .build());
  }
}
