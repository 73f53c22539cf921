package io.plimsoll.catalog.database;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.plimsoll.core.input.Fields;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.function.Function;
import org.jdbi.v3.core.mapper.RowMapper;

/** The JSON of the API, which is also how the database keeps whatever it never filters by. */
public final class JsonDocuments {
  public static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .addModule(new JavaTimeModule())
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
          // During an upgrade, a newer replica writes documents that an older one reads.
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .build();

  private static final int CACHED_CHARACTERS = 250_000;

  private JsonDocuments() {}

  public static String write(Object document) {
    try {
      return MAPPER.writeValueAsString(document);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static <T> T read(String document, Class<T> type) {
    try {
      return MAPPER.readValue(document, type);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static Fields fields(String document) {
    return Fields.of(read(document, Map.class));
  }

  /**
   * Reads documents into values that never change, and remembers the usual ones. A pattern gives
   * thousands of rows the same text.
   */
  public static <T> Function<String, T> cachingReader(Function<Fields, T> reader) {
    LoadingCache<String, T> values =
        Caffeine.newBuilder()
            .maximumWeight(CACHED_CHARACTERS)
            .<String, T>weigher((document, value) -> document.length())
            .executor(Runnable::run)
            .build(document -> reader.apply(fields(document)));
    return values::get;
  }

  /** Maps a row to its {@code document} column. */
  public static <T> RowMapper<T> column(Class<T> type) {
    return (row, context) -> read(row.getString("document"), type);
  }
}
