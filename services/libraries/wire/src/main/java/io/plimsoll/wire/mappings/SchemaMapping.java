package io.plimsoll.wire.mappings;

import static io.plimsoll.wire.mappings.AvroConversions.each;

import io.plimsoll.core.schema.SchemaColumn;
import io.plimsoll.core.schema.SchemaVersion;
import io.plimsoll.core.schema.TableSchema;
import io.plimsoll.wire.avro.SchemaColumnMessage;
import io.plimsoll.wire.avro.SchemaVersionMessage;
import java.util.List;

/** Tables' schemas. */
public final class SchemaMapping {
  private SchemaMapping() {}

  public static List<SchemaColumnMessage> toAvro(TableSchema schema) {
    return each(
        schema.columns(),
        it -> new SchemaColumnMessage(it.name(), it.type(), it.inferred(), it.optional()));
  }

  public static SchemaVersionMessage toAvro(SchemaVersion version) {
    return new SchemaVersionMessage(
        version.number(), version.seenAt(), toAvro(version.schema()), version.changes());
  }

  public static TableSchema fromAvro(List<SchemaColumnMessage> columns) {
    return new TableSchema(
        each(
            columns,
            it ->
                new SchemaColumn(it.getName(), it.getType(), it.getInferred(), it.getOmissible())));
  }

  public static SchemaVersion fromAvro(SchemaVersionMessage message) {
    return new SchemaVersion(
        message.getNumber(),
        message.getSeenAt(),
        fromAvro(message.getColumns()),
        List.copyOf(message.getChanges()));
  }
}
