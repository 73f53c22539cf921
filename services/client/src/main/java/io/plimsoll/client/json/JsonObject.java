package io.plimsoll.client.json;

import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.UnquotedScalar;
import io.plimsoll.json.JsonReader;
import io.plimsoll.json.JsonWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object. Its values are text, booleans, lists, maps, null and {@link UnquotedScalar}
 * numbers, which keep the digits they came with. Fields that this client does not know pass
 * through.
 */
public record JsonObject(Map<?, ?> fields) {
  public static JsonObject empty() {
    return new JsonObject(Map.of());
  }

  /** Empty unless the bytes hold a JSON object. */
  public static Optional<JsonObject> parse(byte[] bytes) {
    try {
      return Optional.of(new JsonObject(JsonReader.verbatim(bytes)));
    } catch (InvalidInputException e) {
      return Optional.empty();
    }
  }

  /** A copy with one more field, unless the value is null. A date or a time becomes its text. */
  public JsonObject with(String name, @Nullable Object value) {
    if (value == null) {
      return this;
    }
    Map<Object, @Nullable Object> more = new LinkedHashMap<>(fields);
    more.put(name, valueOf(value));
    return new JsonObject(more);
  }

  private static @Nullable Object valueOf(@Nullable Object value) {
    if (value instanceof JsonObject document) {
      return document.fields();
    }
    if (value instanceof List<?> items) {
      return items.stream().map(JsonObject::valueOf).toList();
    }
    return value instanceof Number ? new UnquotedScalar(value.toString()) : value;
  }

  public @Nullable Object get(String name) {
    return fields.get(name);
  }

  /** The field as a person reads it: empty if it is null or missing. */
  public String text(String name) {
    return textOf(get(name));
  }

  /** A time without its fraction of a second. */
  public String timeToSecond(String name) {
    return text(name).replaceFirst("\\.\\d+", "");
  }

  public static String textOf(@Nullable Object value) {
    if (value instanceof UnquotedScalar number) {
      return number.text();
    }
    return value instanceof Map<?, ?> inner
        ? JsonWriter.compact(inner)
        : Objects.toString(value, "");
  }

  /** A field that a decision rests on. No default may stand in for it. */
  public DocumentValue required(String name) {
    Object value = get(name);
    if (value == null) {
      throw new InvalidInputException(path(name), "is missing. Is PLIMSOLL_URL a Plimsoll server?");
    }
    return new DocumentValue(path(name), value);
  }

  public JsonObject child(String name) {
    return document(required(name));
  }

  public List<JsonObject> children(String name) {
    return required(name).list().stream().map(JsonObject::document).toList();
  }

  /** A list of sentences, which may be missing. */
  public List<String> texts(String name) {
    return get(name) == null
        ? List.of()
        : required(name).list().stream().map(item -> textOf(item.raw())).toList();
  }

  public String indented() {
    return JsonWriter.indented(fields);
  }

  /** The document as JSON, on one line. */
  @Override
  public String toString() {
    return JsonWriter.compact(fields);
  }

  private static JsonObject document(DocumentValue value) {
    if (value.raw() instanceof Map<?, ?> inner) {
      return new JsonObject(inner);
    }
    throw value.invalid("must be an object");
  }

  private static String path(String name) {
    return "In the server's answer, " + name;
  }
}
