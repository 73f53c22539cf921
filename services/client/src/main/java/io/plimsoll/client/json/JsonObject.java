package io.plimsoll.client.json;

import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.UnquotedScalar;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object. Its values are text, booleans, lists, documents, null and {@link UnquotedScalar}
 * numbers, which keep the digits they came with. Fields that this client does not know pass
 * through.
 */
public final class JsonObject {
  private final Map<String, @Nullable Object> fields;

  JsonObject(Map<String, @Nullable Object> fields) {
    this.fields = fields;
  }

  public static JsonObject empty() {
    return new JsonObject(Map.of());
  }

  /** The same fields, where maps become documents. */
  public static JsonObject of(Map<?, ?> fields) {
    Map<String, @Nullable Object> own = new LinkedHashMap<>();
    fields.forEach((name, value) -> own.put(String.valueOf(name), valueOf(value)));
    return new JsonObject(own);
  }

  private static @Nullable Object valueOf(@Nullable Object value) {
    if (value instanceof Map<?, ?> inner) {
      return of(inner);
    }
    if (value instanceof List<?> items) {
      return items.stream().map(JsonObject::valueOf).toList();
    }
    return value instanceof Number ? new UnquotedScalar(value.toString()) : value;
  }

  /** A copy with one more field, unless the value is null. A date or a time becomes its text. */
  public JsonObject with(String name, @Nullable Object value) {
    if (value == null) {
      return this;
    }
    Map<String, @Nullable Object> more = new LinkedHashMap<>(fields);
    more.put(name, value instanceof Number ? new UnquotedScalar(value.toString()) : value);
    return new JsonObject(more);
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
    return value == null ? "" : value.toString();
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

  Map<String, @Nullable Object> fields() {
    return fields;
  }

  /** The document as JSON, on one line. */
  @Override
  public String toString() {
    return ClientJson.compact(this);
  }

  private static JsonObject document(DocumentValue value) {
    if (value.raw() instanceof JsonObject document) {
      return document;
    }
    throw value.invalid("must be an object");
  }

  private static String path(String name) {
    return "In the server's answer, " + name;
  }
}
