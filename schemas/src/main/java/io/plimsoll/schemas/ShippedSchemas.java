package io.plimsoll.schemas;

import io.plimsoll.schemas.registry.SchemaRegistry;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.apache.kafka.common.errors.SerializationException;

/**
 * The built-in registry: every public schema of this release and of those before it. An id derives
 * from the schema's fingerprint, so every process knows every id without asking another.
 */
public final class ShippedSchemas implements SchemaRegistry {
  public static final ShippedSchemas INSTANCE = new ShippedSchemas();

  private final Map<PublicTopic, List<Schema>> versions = new EnumMap<>(PublicTopic.class);
  private final Map<Integer, Schema> byId = new HashMap<>();
  private final Map<Schema, Integer> ids = new ConcurrentHashMap<>();

  private ShippedSchemas() {
    for (PublicTopic topic : PublicTopic.values()) {
      List<Schema> shipped = readVersions(topic);
      versions.put(topic, shipped);
      shipped.forEach(schema -> byId.put(fingerprintId(schema), schema));
    }
  }

  /** A topic's schemas, oldest first. Version 1 is at index 0. */
  public List<Schema> versionsOf(PublicTopic topic) {
    return versions.getOrDefault(topic, List.of());
  }

  /** Documentation, defaults and layout are no part of the fingerprint. */
  public static int fingerprintId(Schema schema) {
    return (int) SchemaNormalization.parsingFingerprint64(schema) & Integer.MAX_VALUE;
  }

  @Override
  public int idOf(String subject, Schema schema) {
    return ids.computeIfAbsent(schema, unseen -> fingerprintId(schemaOf(fingerprintId(schema))));
  }

  @Override
  public Schema schemaOf(int id) {
    Schema schema = byId.get(id);
    if (schema == null) {
      throw new SerializationException(
          "Schema id "
              + id
              + " is not one that Plimsoll ships: producers and Plimsoll must use the same registry");
    }
    return schema;
  }

  private static List<Schema> readVersions(PublicTopic topic) {
    List<Schema> shipped = new ArrayList<>();
    while (true) {
      String name = "/avro/%s.v%d.avsc".formatted(topic.topicName(""), shipped.size() + 1);
      try (InputStream file = ShippedSchemas.class.getResourceAsStream(name)) {
        if (file == null) {
          return List.copyOf(shipped);
        }
        shipped.add(new Schema.Parser().parse(file));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
