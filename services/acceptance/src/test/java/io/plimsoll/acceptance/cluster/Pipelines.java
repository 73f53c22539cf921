package io.plimsoll.acceptance.cluster;

import static io.plimsoll.acceptance.fixture.Waiting.waitFor;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Answer;
import io.plimsoll.acceptance.fixture.Unchecked;
import io.plimsoll.schemas.PublicTopic;
import io.plimsoll.schemas.events.LoadCompleted;
import io.plimsoll.schemas.registry.RemoteRegistry;
import io.plimsoll.schemas.registry.SchemaRegistry;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.avro.Schema;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * Reports loads as careful pipelines would: each container's in order, and each until it is
 * acknowledged. One in fifty is sent again although it was.
 */
final class Pipelines implements AutoCloseable {
  private final Deployment deployment;
  private final KafkaProducer<String, byte[]> producer;
  private final ExecutorService overKafka = Executors.newSingleThreadExecutor();
  private final Map<SeededContainer, ExecutorService> overHttp = new ConcurrentHashMap<>();
  private final ExecutorService requests = Executors.newCachedThreadPool();
  private final SchemaRegistry registry;
  private volatile int schemaId;

  Pipelines(Deployment deployment) {
    this.deployment = deployment;
    this.producer = deployment.kafka().producer(ByteArraySerializer.class);
    this.registry = new RemoteRegistry(URI.create(deployment.kafka().registryUrl()), "");
    useNewSchema();
  }

  /** From now on Avro events carry a schema id that Plimsoll has to ask the registry for. */
  void useNewSchema() {
    Schema schema = new Schema.Parser().parse(LoadCompleted.getClassSchema().toString());
    schema.addProp("release", UUID.randomUUID().toString());
    schemaId = registry.idOf("pipelines", schema);
  }

  /** Returns at once. The future completes when the load is acknowledged. */
  CompletableFuture<Void> report(SeededContainer.Load load) {
    if (load.number() % 50 == 49) {
      var unused = send(load);
    }
    return send(load);
  }

  private CompletableFuture<Void> send(SeededContainer.Load load) {
    if (load.source().way == SeededContainer.Way.HTTP) {
      return CompletableFuture.runAsync(
          () -> post(load),
          overHttp.computeIfAbsent(load.source(), it -> Executors.newSingleThreadExecutor()));
    }
    CompletableFuture<Void> acknowledged = new CompletableFuture<>();
    overKafka.execute(
        () -> {
          var unused =
              producer.send(
                  recordOf(load),
                  (metadata, failure) -> {
                    if (failure == null) {
                      acknowledged.complete(null);
                    } else {
                      acknowledged.completeExceptionally(failure);
                    }
                  });
        });
    return acknowledged;
  }

  /** Tries the catalog's replicas until one takes the load. Only an outage may refuse it. */
  void post(SeededContainer.Load load) {
    waitFor("a catalog to take " + load.json())
        .ignoreExceptionsMatching(
            e -> e instanceof TimeoutException || e.getCause() instanceof UncheckedIOException)
        .until(
            () -> {
              Answer answer =
                  requests
                      .submit(() -> deployment.api().post("/api/loads", load.json()))
                      .get(10, TimeUnit.SECONDS);
              assertThat(answer.status()).as(answer.body()).isIn(202, 503);
              return answer.status() == 202;
            });
  }

  ProducerRecord<String, byte[]> recordOf(SeededContainer.Load load) {
    return new ProducerRecord<>(
        deployment.kafka().topic(PublicTopic.LOADS),
        load.source().name,
        load.source().way == SeededContainer.Way.AVRO
            ? framed(load.avro())
            : load.json().toString().getBytes(UTF_8));
  }

  @Override
  public void close() {
    overKafka.shutdownNow();
    requests.shutdownNow();
    overHttp.values().forEach(ExecutorService::shutdownNow);
    producer.close(Duration.ZERO);
  }

  /** Confluent's framing, in place of the ten bytes that start Avro's single-object encoding. */
  private byte[] framed(LoadCompleted event) {
    ByteBuffer body = Unchecked.get(event::toByteBuffer).position(10);
    return ByteBuffer.allocate(5 + body.remaining())
        .put((byte) 0)
        .putInt(schemaId)
        .put(body)
        .array();
  }
}
