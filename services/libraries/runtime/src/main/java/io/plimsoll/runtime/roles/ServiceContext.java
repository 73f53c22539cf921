package io.plimsoll.runtime.roles;

import io.plimsoll.core.containers.KnownDatastores;
import io.plimsoll.runtime.kafka.KafkaClients;
import io.plimsoll.runtime.settings.Settings;
import io.plimsoll.wire.topics.Topics;
import java.net.URI;
import java.time.Clock;
import org.jspecify.annotations.Nullable;

/**
 * What every role is given.
 *
 * @param kafkaLayout the cluster, prefix and partitions that any stored state must have come from
 * @param adminToken empty unless this process runs the catalog
 * @param consoleUrl the public URL if it is set, else this process's own if it runs the catalog
 */
public record ServiceContext(
    Settings settings,
    KafkaClients kafka,
    Topics topics,
    String kafkaLayout,
    Clock clock,
    String adminToken,
    @Nullable URI consoleUrl) {
  public KnownDatastores datastores() {
    return settings.datastores().known();
  }

  @Override
  public String toString() {
    return "ServiceContext[hidden]";
  }
}
