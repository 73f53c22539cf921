package io.plimsoll.catalog.database;

import java.lang.reflect.Type;
import java.sql.Types;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jdbi.v3.core.argument.Argument;
import org.jdbi.v3.core.argument.ArgumentFactory;
import org.jdbi.v3.core.argument.NullArgument;
import org.jdbi.v3.core.config.ConfigRegistry;
import org.jspecify.annotations.Nullable;

/**
 * Binds the types of nearly all the catalog's parameters. For each statement, Jdbi would otherwise
 * ask a dozen of its own factories before it came to the one for these.
 */
final class PlainArguments implements ArgumentFactory.Preparable {
  private static final Map<Type, Function<Object, Argument>> BY_TYPE =
      Map.of(
          String.class,
          binder(
              Types.VARCHAR,
              value -> (at, statement, context) -> statement.setString(at, (String) value)),
          Long.class,
          binder(
              Types.BIGINT,
              value -> (at, statement, context) -> statement.setLong(at, (Long) value)));

  @Override
  public Optional<Function<Object, Argument>> prepare(Type type, ConfigRegistry config) {
    return Optional.ofNullable(BY_TYPE.get(type));
  }

  private static Function<Object, Argument> binder(
      int sqlType, Function<Object, Argument> ofValue) {
    return (@Nullable Object value) ->
        value == null ? new NullArgument(sqlType) : ofValue.apply(value);
  }
}
