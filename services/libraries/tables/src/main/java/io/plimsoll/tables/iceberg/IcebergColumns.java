package io.plimsoll.tables.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.plimsoll.datastores.tables.TableColumn;
import io.plimsoll.datastores.tables.TableType;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.transforms.Transforms;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.ByteBuffers;
import org.jspecify.annotations.Nullable;

/**
 * Turns an Iceberg schema into columns.
 *
 * @param names what files without field ids call them
 */
record IcebergColumns(@Nullable NameMapping names) {
  static IcebergColumns of(TableMetadata metadata) {
    String mapping = metadata.properties().get(TableProperties.DEFAULT_NAME_MAPPING);
    return new IcebergColumns(mapping == null ? null : NameMappingParser.fromJson(mapping));
  }

  List<TableColumn> of(Types.StructType struct) {
    return struct.fields().stream().map(this::column).toList();
  }

  TableColumn column(Types.NestedField field) {
    MappedField mapped = names == null ? null : names.find(field.fieldId());
    return new TableColumn(
        field.name(),
        keyOf(field.fieldId()),
        type(field.type()),
        field.fieldId(),
        mapped == null ? List.of() : List.copyOf(mapped.names()),
        textOf(field.type(), field.initialDefault()));
  }

  static String keyOf(int fieldId) {
    return Integer.toString(fieldId).intern();
  }

  /** As DuckDB casts it. */
  static @Nullable String textOf(Type type, @Nullable Object value) {
    if (value instanceof ByteBuffer bytes) {
      return new String(ByteBuffers.toByteArray(bytes), UTF_8);
    }
    return value == null ? null : Transforms.identity().toHumanString(type, value);
  }

  private TableType type(Type type) {
    return switch (type.typeId()) {
      case STRUCT -> new TableType.Struct(of(type.asStructType()));
      case LIST -> new TableType.ListOf(type(type.asListType().elementType()));
      case MAP ->
          new TableType.MapOf(type(type.asMapType().keyType()), type(type.asMapType().valueType()));
      case GEOMETRY, GEOGRAPHY -> new TableType.Opaque("GEOMETRY");
      case BOOLEAN, INTEGER, FLOAT, DOUBLE, DATE, TIME, UUID ->
          new TableType.Scalar(type.typeId().name());
      case LONG -> new TableType.Scalar("BIGINT");
      case STRING -> new TableType.Scalar("VARCHAR");
      case FIXED, BINARY -> new TableType.Scalar("BLOB");
      case DECIMAL -> new TableType.Scalar(decimal((Types.DecimalType) type));
      case TIMESTAMP ->
          new TableType.Scalar(
              ((Types.TimestampType) type).shouldAdjustToUTC()
                  ? "TIMESTAMP WITH TIME ZONE"
                  : "TIMESTAMP");
      case TIMESTAMP_NANO ->
          new TableType.Scalar(
              ((Types.TimestampNanoType) type).shouldAdjustToUTC()
                  ? "TIMESTAMPTZ_NS"
                  : "TIMESTAMP_NS");
      default -> new TableType.Opaque("VARIANT");
    };
  }

  private static String decimal(Types.DecimalType type) {
    return "DECIMAL(" + type.precision() + "," + type.scale() + ")";
  }
}
