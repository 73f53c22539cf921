package io.plimsoll.datastores.sql;

import io.plimsoll.core.containers.ContainerDescription;
import io.plimsoll.core.schema.SchemaColumn;
import org.jspecify.annotations.Nullable;

/**
 * A column, and how to ask for it.
 *
 * @param type in the engine's own words
 * @param sql an expression for its value in a row of the source
 * @param written one for its text in a file, where the type would change that: 1.50 is not 1.5
 */
public record SourceColumn(
    String name, String type, TypeFamily family, String sql, String written) {
  private static final String NO_TYPE = "NULL";

  public SourceColumn(String name, String type, TypeFamily family, String sql) {
    this(name, type, family, sql, sql);
  }

  /** A column that only its values could give a type, and that has none. It suits any metric. */
  public static SourceColumn untyped(String name, String sql) {
    return new SourceColumn(name, NO_TYPE, TypeFamily.TEXT, sql);
  }

  public boolean isUntyped() {
    return type.equals(NO_TYPE);
  }

  public ContainerDescription.Column toColumn(
      ContainerDescription.@Nullable Statistics statistics) {
    return new ContainerDescription.Column(name, type, statistics);
  }

  /** SQLite calls a column that declares no type ANY. */
  public SchemaColumn toSchemaColumn() {
    return SchemaColumn.declared(
        name, isUntyped() || type.equals("ANY") ? SchemaColumn.UNKNOWN : type);
  }
}
