package io.plimsoll.catalog.console.forms;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.netty.handler.codec.http.QueryStringDecoder;
import io.plimsoll.catalog.http.Parameters;
import io.plimsoll.catalog.http.Problem;
import io.plimsoll.core.input.Value;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The named texts of a form or of a query string. */
public record Typed(Map<String, List<String>> values) {
  public static final Typed NOTHING = new Typed(Map.of());

  private static final int MAX_VALUES = 20_000;

  public static Typed of(byte[] body) {
    return of(new String(body, UTF_8));
  }

  public static Typed of(String encoded) {
    try {
      return new Typed(
          new QueryStringDecoder(encoded, UTF_8, false, MAX_VALUES, true).parameters());
    } catch (IllegalArgumentException e) {
      throw Problem.of(400, "The form or the address holds a % that encodes nothing.");
    }
  }

  /** Empty if it is missing. */
  public String get(String name) {
    return all(name).stream().findFirst().orElse("");
  }

  public List<String> all(String name) {
    return values.getOrDefault(name, List.of());
  }

  public boolean holds(String name, long id) {
    return all(name).contains(Long.toString(id));
  }

  public boolean mentions(String name) {
    return values.containsKey(name);
  }

  public Optional<Value> optional(String name) {
    return Parameters.optional(name, get(name).strip());
  }

  public Typed with(String name, String value) {
    return new Typed(Map.of(name, List.of(value))).over(this);
  }

  public Typed over(Typed base) {
    Map<String, List<String>> merged = new LinkedHashMap<>(base.values);
    merged.putAll(values);
    return new Typed(merged);
  }

  /** As a query string with its question mark, less what is empty. */
  public String query() {
    String pairs =
        values.entrySet().stream()
            .flatMap(
                entry ->
                    entry.getValue().stream()
                        .filter(it -> !it.isEmpty())
                        .map(
                            it ->
                                URLEncoder.encode(entry.getKey(), UTF_8)
                                    + "="
                                    + URLEncoder.encode(it, UTF_8)))
            .collect(joining("&"));
    return pairs.isEmpty() ? "" : "?" + pairs;
  }
}
