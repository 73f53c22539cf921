package io.plimsoll.catalog.registry;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.plimsoll.catalog.database.JsonDocuments;
import io.plimsoll.schemas.PublicTopic;
import io.plimsoll.wire.topics.Topic;
import io.plimsoll.wire.topics.Topics;
import java.util.Optional;
import org.apache.kafka.common.config.TopicConfig;

/**
 * Describes the public topics in AsyncAPI 3.0, from the definitions that create and encode them.
 */
final class AsyncApi {
  private static final String AVRO = "application/vnd.apache.avro+json;version=1.9.0";
  private static final String BINDING = "0.5.0";

  private AsyncApi() {}

  static JsonNode describe(Topics topics, String prefix, String brokers, String release) {
    ObjectNode api = JsonDocuments.MAPPER.createObjectNode().put("asyncapi", "3.0.0");
    api.putObject("info")
        .put("title", "Plimsoll")
        .put("version", release)
        .put(
            "description",
            "Avro values are in Confluent's framing. Plimsoll writes in transactions, so read with isolation.level=read_committed.");
    api.putObject("servers")
        .putObject("kafka")
        .put("protocol", "kafka")
        .put("host", brokers.split(",", -1)[0].strip());
    for (PublicTopic known : PublicTopic.values()) {
      Topic<?> topic =
          topics.all().stream()
              .filter(it -> it.name().equals(known.topicName(prefix)))
              .findFirst()
              .orElseThrow();
      ObjectNode channel =
          addChannel(api, topic, prefix, known == PublicTopic.LOADS)
              .put("description", known.schema().getDoc());
      describe(channel.putObject("messages").putObject(known.schema().getName()), known);
    }
    addChannel(api, topics.openLineage(), prefix, true)
        .put("description", "Events as OpenLineage's Kafka transport sends them, under any key.")
        .putObject("messages")
        .putObject("OpenLineageEvent")
        .put("contentType", "application/json")
        .putObject("payload")
        .put("type", "object")
        .put("description", "A run, job or dataset event.");
    return api;
  }

  private static ObjectNode addChannel(
      ObjectNode api, Topic<?> topic, String prefix, boolean incoming) {
    String id = topic.name().substring(prefix.length());
    ObjectNode channel =
        api.withObjectProperty("channels").putObject(id).put("address", topic.name());
    ObjectNode settings = kafkaBindingOf(channel).putObject("topicConfiguration");
    settings
        .putArray(TopicConfig.CLEANUP_POLICY_CONFIG)
        .add(topic.brokerSettings().get(TopicConfig.CLEANUP_POLICY_CONFIG));
    Optional.ofNullable(topic.retention())
        .ifPresent(it -> settings.put(TopicConfig.RETENTION_MS_CONFIG, it.toMillis()));
    // An operation says what Plimsoll does, so its users do the opposite.
    String action = incoming ? "receive" : "send";
    api.withObjectProperty("operations")
        .putObject(action + "-" + id)
        .put("action", action)
        .putObject("channel")
        .put("$ref", "#/channels/" + id);
    return channel;
  }

  private static void describe(ObjectNode message, PublicTopic topic) {
    message
        .put("name", topic.schema().getFullName())
        .put("contentType", "application/octet-stream");
    message
        .putObject("payload")
        .put("schemaFormat", AVRO)
        .set("schema", JsonDocuments.read(topic.schema().toString(), JsonNode.class));
    kafkaBindingOf(message)
        .put("schemaIdLocation", "payload")
        .put("schemaIdPayloadEncoding", "confluent")
        .put("schemaLookupStrategy", "TopicNameStrategy")
        .putObject("key")
        .put("type", "string")
        .put("description", keyOf(topic));
  }

  private static ObjectNode kafkaBindingOf(ObjectNode owner) {
    return owner.putObject("bindings").putObject("kafka").put("bindingVersion", BINDING);
  }

  private static String keyOf(PublicTopic topic) {
    return switch (topic) {
      case LOADS -> "Any, or none. The value may also be plain JSON.";
      case MEASUREMENTS, RESULTS, ANOMALIES -> "datastore/container";
      case DAILY_SUMMARIES -> "The container, series, calendar and day. A tombstone drops the day.";
      case DEAD_LETTERS -> "The topic of origin.";
    };
  }
}
