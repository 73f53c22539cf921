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
 * @param identity one that tells its values apart, where the type cannot: 1.10 follows 1.9
 */
public record SourceColumn(
    String name,
    String type,
    TypeFamily family,
    String sql,
    String written,
    String identity,
    TypeProblem problem) {
  private static final String NO_TYPE = "NULL";

  public SourceColumn(String name, String type, TypeFamily family, String sql) {
    this(name, type, family, sql, sql, sql, TypeProblem.NONE);
  }

  public SourceColumn withName(String other) {
    return new SourceColumn(other, type, family, sql, written, identity, problem);
  }

  public SourceColumn withTexts(String asWritten, String toTellApart) {
    return new SourceColumn(name, type, family, sql, asWritten, toTellApart, problem);
  }

  public SourceColumn with(TypeProblem other) {
    return new SourceColumn(name, type, family, sql, written, identity, other);
  }

  /** The column by which to group rows. */
  public SourceColumn asKey() {
    return identity.equals(sql) ? this : new SourceColumn(name, type, TypeFamily.TEXT, identity);
  }

  /** A sentence on its wrong type, followed by the cause if that is known. */
  public String explained(String sentence, boolean timesAreNeeded) {
    return (sentence + " " + problem.explain(timesAreNeeded)).strip();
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
