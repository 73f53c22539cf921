package io.plimsoll.tables.delta;

import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.BinaryType;
import io.delta.kernel.types.BooleanType;
import io.delta.kernel.types.ByteType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DateType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.DoubleType;
import io.delta.kernel.types.FieldMetadata;
import io.delta.kernel.types.FloatType;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.ShortType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import io.delta.kernel.types.TimestampNTZType;
import io.delta.kernel.types.TimestampType;
import io.delta.kernel.types.VariantType;
import io.plimsoll.datastores.tables.TableColumn;
import io.plimsoll.datastores.tables.TableType;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Turns a Delta schema into columns.
 *
 * @param mapping the table's mode of column mapping: none, name or id
 */
record DeltaColumns(String mapping) {
  private static final Map<DataType, String> SCALARS =
      Map.ofEntries(
          Map.entry(BooleanType.BOOLEAN, "BOOLEAN"),
          Map.entry(ByteType.BYTE, "TINYINT"),
          Map.entry(ShortType.SHORT, "SMALLINT"),
          Map.entry(IntegerType.INTEGER, "INTEGER"),
          Map.entry(LongType.LONG, "BIGINT"),
          Map.entry(FloatType.FLOAT, "FLOAT"),
          Map.entry(DoubleType.DOUBLE, "DOUBLE"),
          Map.entry(BinaryType.BINARY, "BLOB"),
          Map.entry(DateType.DATE, "DATE"),
          Map.entry(TimestampType.TIMESTAMP, "TIMESTAMP WITH TIME ZONE"),
          Map.entry(TimestampNTZType.TIMESTAMP_NTZ, "TIMESTAMP"));

  List<TableColumn> of(StructType schema) {
    return schema.fields().stream().map(this::column).toList();
  }

  private TableColumn column(StructField field) {
    FieldMetadata about = field.getMetadata();
    String stored =
        mapping.equalsIgnoreCase("none")
            ? field.getName()
            : about.getString("delta.columnMapping.physicalName");
    return new TableColumn(
        field.getName(),
        stored.toLowerCase(Locale.ROOT),
        type(field.getDataType()),
        mapping.equalsIgnoreCase("id") ? about.getLong("delta.columnMapping.id").intValue() : null,
        List.of(stored),
        null);
  }

  private TableType type(DataType type) {
    if (type instanceof StructType struct) {
      return new TableType.Struct(of(struct));
    }
    if (type instanceof ArrayType array) {
      return new TableType.ListOf(type(array.getElementType()));
    }
    if (type instanceof MapType map) {
      return new TableType.MapOf(type(map.getKeyType()), type(map.getValueType()));
    }
    if (type instanceof DecimalType decimal) {
      return new TableType.Scalar(
          "DECIMAL(" + decimal.getPrecision() + "," + decimal.getScale() + ")");
    }
    String sql = type instanceof StringType ? "VARCHAR" : SCALARS.get(type);
    return sql != null
        ? new TableType.Scalar(sql)
        : new TableType.Opaque(type instanceof VariantType ? "VARIANT" : "GEOMETRY");
  }
}
