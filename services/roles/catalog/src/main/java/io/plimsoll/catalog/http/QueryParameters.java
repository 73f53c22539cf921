package io.plimsoll.catalog.http;

import io.plimsoll.catalog.database.Page;
import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Labelled;
import io.plimsoll.core.input.UnquotedScalar;
import java.time.Duration;
import java.util.Optional;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/**
 * Reads query parameters. They arrive as text: a failed conversion by JAX-RS would be a bare 404.
 */
public final class QueryParameters {
  private static final int MAX_WAIT_SECONDS = 3600;

  private QueryParameters() {}

  /** The {@code page} and {@code size} of a list. */
  public record Paging(@RestQuery @Nullable String page, @RestQuery @Nullable String size) {
    public Page.Request request() {
      return request(50);
    }

    public Page.Request request(int defaultSize) {
      return new Page.Request(
          optional("page", page).map(it -> it.whole(1, Integer.MAX_VALUE)).orElse(1),
          optional("size", size).map(it -> it.whole(1, 1000)).orElse(defaultSize));
    }
  }

  public static Optional<DocumentValue> optional(String name, @Nullable String text) {
    return Optional.ofNullable(text)
        .filter(it -> !it.isEmpty())
        .map(it -> new DocumentValue(name, new UnquotedScalar(it)));
  }

  public static DocumentValue required(String name, @Nullable String text) {
    return optional(name, text).orElseThrow(() -> new InvalidInputException(name, "is required"));
  }

  public static @Nullable String name(String name, @Nullable String text) {
    return optional(name, text).map(DocumentValue::name).orElse(null);
  }

  public static @Nullable Long id(String name, @Nullable String text) {
    return optional(name, text).map(DocumentValue::whole).orElse(null);
  }

  public static <E extends Enum<E> & Labelled> @Nullable E choice(
      String name, @Nullable String text, Class<E> type) {
    return optional(name, text).map(it -> it.choice(type)).orElse(null);
  }

  /** False if it is missing. */
  public static boolean flag(String name, @Nullable String text) {
    return optional(name, text).map(DocumentValue::flag).orElse(false);
  }

  public static Duration waitOf(@Nullable String seconds) {
    return Duration.ofSeconds(
        optional("wait", seconds).map(it -> it.whole(0, MAX_WAIT_SECONDS)).orElse(0));
  }
}
