package io.plimsoll.core.schema;

/**
 * A column of a table.
 *
 * @param type in the engine's words, or if it is inferred: number, time, boolean, json or text
 * @param inferred whether only its values tell its type, as in CSV and JSON
 * @param optional whether most rows leave it out, as those of JSON may. Its absence means nothing.
 */
public record SchemaColumn(String name, String type, boolean inferred, boolean optional) {
  /** The type of a column that declares none, and whose values show none. */
  public static final String UNKNOWN = "unknown";

  public static SchemaColumn declared(String name, String type) {
    return new SchemaColumn(name, type, false, false);
  }

  public static SchemaColumn inferred(String name, String type) {
    return new SchemaColumn(name, type, true, false);
  }

  boolean hasType() {
    return !type.equals(UNKNOWN);
  }

  /** Whether what reads this column can read the other. Any value in a file can be read as text. */
  boolean canBecome(SchemaColumn other) {
    if (!hasType() || !other.hasType() || isInferredText()) {
      return true;
    }
    return (inferred || other.inferred)
        ? ColumnType.of(type).isLike(ColumnType.of(other.type))
        : ColumnType.of(type).fitsIn(ColumnType.of(other.type));
  }

  boolean isInferredText() {
    return inferred && type.equals("text");
  }

  SchemaColumn withTypeOf(SchemaColumn other) {
    return new SchemaColumn(name, other.type, other.inferred, optional);
  }
}
