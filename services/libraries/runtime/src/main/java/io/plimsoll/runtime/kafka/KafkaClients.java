package io.plimsoll.runtime.kafka;

import static java.util.Objects.requireNonNullElse;

import io.plimsoll.runtime.settings.KafkaSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.MemberToRemove;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.streams.StreamsConfig;

/**
 * The settings of every Kafka client. The defaults that would break a guarantee are changed here.
 */
public final class KafkaClients {
  /** Short, so that another replica takes over soon; a restart does not wait for it at all. */
  private static final int SESSION_TIMEOUT_MILLIS = 15_000;

  /**
   * A broker that is cut off from the others goes on saying that it leads, and gives a reader no
   * error. Only fresh metadata leads away from it, and Kafka's default is five minutes.
   */
  private static final int METADATA_AGE_MILLIS = 15_000;

  /**
   * A fetch is answered as soon as there is a record. Empty ones are most of an idle server's work,
   * but a consumer that closes or gains a partition waits for one.
   */
  private static final int FETCH_WAIT_MILLIS = 1_500;

  private final KafkaSettings settings;
  private final String bootstrapServers;
  private final String instanceId;

  /**
   * Describes the clients of one process.
   *
   * @param instanceId the same after a restart, so that the process gets its partitions back at
   *     once
   */
  public KafkaClients(KafkaSettings settings, String bootstrapServers, String instanceId) {
    this.settings = settings;
    this.bootstrapServers = bootstrapServers;
    this.instanceId = instanceId;
  }

  public String bootstrapServers() {
    return bootstrapServers;
  }

  public Map<String, Object> connection() {
    Map<String, Object> all = new HashMap<>(settings.client());
    all.put(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, bootstrapServers);
    all.put(CommonClientConfigs.ENABLE_METRICS_PUSH_CONFIG, false);
    all.putIfAbsent(CommonClientConfigs.METADATA_MAX_AGE_CONFIG, METADATA_AGE_MILLIS);
    return all;
  }

  /** For a caller that waits on the answer: it fails within seconds when Kafka is down. */
  public Map<String, Object> producer() {
    Map<String, Object> all = connection();
    all.put(ProducerConfig.ACKS_CONFIG, "all");
    all.put(ProducerConfig.LINGER_MS_CONFIG, 0);
    all.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, 5_000);
    all.put(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, 10_000);
    all.put(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, 15_000);
    all.put(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, 1024 * 1024);
    return all;
  }

  public Map<String, Object> consumer(String group) {
    Map<String, Object> all = member();
    all.put(ConsumerConfig.GROUP_ID_CONFIG, settings.topicPrefix() + group);
    all.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
    all.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    all.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
    all.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
    return all;
  }

  public Map<String, Object> streams(String application, Path stateDir, Duration commitInterval) {
    Map<String, Object> all = member();
    all.put(StreamsConfig.APPLICATION_ID_CONFIG, settings.topicPrefix() + application);
    all.put(StreamsConfig.STATE_DIR_CONFIG, stateDir.toString());
    all.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
    all.put(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG, commitInterval.toMillis());
    // A commit that is not yet due is looked at again only after the next poll.
    all.put(StreamsConfig.POLL_MS_CONFIG, commitInterval.toMillis());
    all.put(
        StreamsConfig.REPLICATION_FACTOR_CONFIG,
        requireNonNullElse(settings.replicationFactor(), -1));
    all.put(StreamsConfig.NUM_STANDBY_REPLICAS_CONFIG, settings.standbyReplicas());
    all.put(StreamsConfig.NUM_STREAM_THREADS_CONFIG, settings.streamThreads());
    all.put(StreamsConfig.ROCKSDB_CONFIG_SETTER_CLASS_CONFIG, SharedRocksMemory.class);
    all.put(SharedRocksMemory.MIB_CONFIG, settings.stateMemoryMib());
    all.put(StreamsConfig.DEFAULT_TIMESTAMP_EXTRACTOR_CLASS_CONFIG, TolerantTimestamps.class);
    // A transaction's first send can find the one before it still closing, and then waits this
    // long.
    all.put(StreamsConfig.producerPrefix(ProducerConfig.RETRY_BACKOFF_MS_CONFIG), 10);
    // Each full batch wakes the sender and costs a request. A commit sends the others at once.
    all.put(StreamsConfig.producerPrefix(ProducerConfig.BATCH_SIZE_CONFIG), 64 * 1024);
    return all;
  }

  /**
   * Leaves a group on behalf of a closed consumer that cannot be told to. If Kafka does not answer,
   * its partitions move when its session ends.
   */
  public void leave(String group) {
    RemoveMembersFromConsumerGroupOptions self =
        new RemoveMembersFromConsumerGroupOptions(List.of(new MemberToRemove(instanceId)));
    try (Admin admin = Admin.create(connection())) {
      admin
          .removeMembersFromConsumerGroup(settings.topicPrefix() + group, self.timeoutMs(5_000))
          .all()
          .toCompletionStage()
          .toCompletableFuture()
          .join();
    } catch (KafkaException | CompletionException unanswered) {
      // Nothing is lost, and the rest of the shutdown must go on.
    }
  }

  private Map<String, Object> member() {
    Map<String, Object> all = connection();
    all.put(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG, instanceId);
    all.put(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, SESSION_TIMEOUT_MILLIS);
    all.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, FETCH_WAIT_MILLIS);
    return all;
  }
}
