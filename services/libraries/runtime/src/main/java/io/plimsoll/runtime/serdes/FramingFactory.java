package io.plimsoll.runtime.serdes;

import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.runtime.settings.RegistrySettings;
import io.plimsoll.schemas.PublicTopic;
import io.plimsoll.schemas.ShippedSchemas;
import io.plimsoll.schemas.registry.SchemaRegistry;
import io.plimsoll.wire.codecs.Framing;
import java.nio.file.Path;
import org.apache.kafka.common.KafkaException;

/** Chooses the serde of the public topics. */
public final class FramingFactory {
  private FramingFactory() {}

  /**
   * Registers Plimsoll's own schemas now, so that no record of its own ever waits for the registry.
   *
   * @throws InvalidInputException if the registry or the serde cannot be used
   */
  public static Framing open(RegistrySettings settings, String topicPrefix, Path plugins) {
    if (settings.serializer() != null) {
      return PluginFraming.open(settings, topicPrefix, plugins);
    }
    SchemaRegistry registry =
        SchemaRegistry.configuredIn(settings.serdeOptions()).orElse(ShippedSchemas.INSTANCE);
    try {
      for (PublicTopic topic : PublicTopic.values()) {
        registry.idOf(SchemaRegistry.subjectOf(topic.topicName(topicPrefix)), topic.schema());
      }
    } catch (KafkaException e) {
      throw new InvalidInputException("plimsoll.registry.url", "cannot be used. " + e.getMessage());
    }
    return Framing.builtIn(registry);
  }
}
