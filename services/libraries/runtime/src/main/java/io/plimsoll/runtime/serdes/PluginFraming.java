package io.plimsoll.runtime.serdes;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.runtime.settings.PluginJars;
import io.plimsoll.runtime.settings.RegistrySettings;
import io.plimsoll.schemas.PublicTopic;
import io.plimsoll.wire.codecs.Codec;
import io.plimsoll.wire.codecs.Framing;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serializer;

/** Finds the serde that the settings name, and tries it on every public topic. */
final class PluginFraming {
  private static final String SERIALIZER = "plimsoll.registry.serializer";
  private static final String DESERIALIZER = "plimsoll.registry.deserializer";

  private PluginFraming() {}

  static Framing open(RegistrySettings settings, String topicPrefix, Path plugins) {
    ClassLoader loader = loader(plugins);
    Map<String, Codec<SpecificRecord>> codecs = new HashMap<>();
    // A serde for each topic, so that a load which waits for the registry holds up no other topic.
    for (PublicTopic topic : PublicTopic.values()) {
      String name = topic.topicName(topicPrefix);
      @SuppressWarnings("unchecked") // The trial below shows that it takes records.
      Serializer<Object> serializer =
          create(
              SERIALIZER, requireNonNull(settings.serializer()), Serializer.class, loader, plugins);
      Supplier<Deserializer<?>> deserializers =
          () ->
              create(
                  DESERIALIZER,
                  requireNonNull(settings.deserializer()),
                  Deserializer.class,
                  loader,
                  plugins);
      PluginSerde serde =
          new PluginSerde(topic, name, serializer, deserializers, settings.serdeOptions(), loader);
      try {
        serde.configure();
        serde.validate();
      } catch (KafkaException e) {
        throw new InvalidInputException(
            SERIALIZER, "cannot be used on %s. %s".formatted(name, e.getMessage()));
      }
      codecs.put(name, new Codec<>(serde::write, serde::read));
    }
    return name -> requireNonNull(codecs.get(name));
  }

  /** Unlike a driver, a serde must see Plimsoll's own Kafka and Avro classes. */
  private static ClassLoader loader(Path plugins) {
    try {
      return PluginJars.loader(plugins, PluginFraming.class.getClassLoader());
    } catch (IOException e) {
      throw new InvalidInputException(
          SERIALIZER, "needs a jar from " + plugins + ", which cannot be read");
    }
  }

  private static <T> T create(
      String setting, String name, Class<T> kind, ClassLoader loader, Path plugins) {
    try {
      Class<?> found = Class.forName(name, true, loader);
      if (!kind.isAssignableFrom(found)) {
        throw new InvalidInputException(
            setting, "names %s, which is no %s".formatted(name, kind.getName()));
      }
      return found.asSubclass(kind).getConstructor().newInstance();
    } catch (ClassNotFoundException e) {
      throw new InvalidInputException(
          setting, "names %s, which no jar in %s holds".formatted(name, plugins));
    } catch (ReflectiveOperationException | LinkageError e) {
      throw new InvalidInputException(
          setting,
          "names %s, which fails to load (%s). Put the jars that it needs in %s too"
              .formatted(name, requireNonNullElse(e.getCause(), e), plugins));
    }
  }
}
