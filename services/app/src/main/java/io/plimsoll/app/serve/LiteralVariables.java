package io.plimsoll.app.serve;

import io.smallrye.config.ConfigSourceInterceptor;
import io.smallrye.config.ConfigSourceInterceptorContext;
import io.smallrye.config.ConfigValue;
import io.smallrye.config.EnvConfigSource;
import io.smallrye.config.Expressions;
import io.smallrye.config.Priorities;
import jakarta.annotation.Priority;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a variable's value from being read as an expression. A generated password may hold {@code
 * $$} or a dollar and a brace, and would otherwise be changed or refused.
 */
@Priority(Priorities.LIBRARY + 250)
final class LiteralVariables implements ConfigSourceInterceptor {
  private static final long serialVersionUID = 1;

  @Override
  public @Nullable ConfigValue getValue(ConfigSourceInterceptorContext context, String name) {
    ConfigValue value = context.proceed(name);
    boolean variable =
        value != null
            && value.getValue() != null
            && String.valueOf(value.getSourceName()).startsWith(EnvConfigSource.NAME);
    return variable && Expressions.isEnabled()
        ? value.withValue(ConfigLoader.literal(value.getValue()))
        : value;
  }
}
