package io.plimsoll.runtime.settings;

import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.schemas.registry.SchemaRegistry;
import io.smallrye.config.SmallRyeConfig;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The settings below {@code plimsoll.registry}.
 *
 * @param serdeOptions what a serde is configured with, under Confluent's names
 * @param serializer a class from {@code plugins}, or null for the built-in serde
 */
public record RegistrySettings(
    Map<String, String> serdeOptions, @Nullable String serializer, @Nullable String deserializer) {
  private static final String OPTIONS = "plimsoll.registry.options.";

  static RegistrySettings read(
      SmallRyeConfig config, SettingsSection plimsoll, PlimsollConfig.Registry registry) {
    Map<String, String> options = new HashMap<>();
    registry.url().ifPresent(it -> options.put(SchemaRegistry.URL_SETTING, it.toString()));
    requireBoth(plimsoll, "username", "password");
    if (registry.username().isPresent()) {
      DocumentValue username = registry.username().get();
      if (registry.url().isEmpty()) {
        throw username.invalid("needs plimsoll.registry.url");
      }
      if (username.text().contains(":")) {
        throw username.invalid("cannot hold a colon, which ends it in basic authentication");
      }
      options.put("basic.auth.credentials.source", "USER_INFO");
      options.put(
          SchemaRegistry.USER_INFO_SETTING,
          username.text() + ":" + registry.password().orElseThrow().text());
    }
    requireBoth(plimsoll, "serializer", "deserializer");
    String serializer = registry.serializer().map(DocumentValue::text).orElse(null);
    for (String name : config.getPropertyNames()) {
      if (name.startsWith(OPTIONS) && serializer != null) {
        String key = name.substring(OPTIONS.length());
        plimsoll
            .text("registry.options." + key)
            .ifPresent(value -> options.put(key.replace("\"", ""), value));
      } else if (name.startsWith(OPTIONS) && !plimsoll.isFromEnvironment(name)) {
        throw new InvalidInputException(
            name, "is for a serde from plugins, and plimsoll.registry.serializer names none");
      }
    }
    return new RegistrySettings(
        Map.copyOf(options),
        serializer,
        registry.deserializer().map(DocumentValue::text).orElse(null));
  }

  /** Whether the topics carry the ids of the shipped schemas, which the catalog serves. */
  public boolean isBuiltIn() {
    return serializer == null && serdeOptions.isEmpty();
  }

  @Override
  public String toString() {
    return "RegistrySettings[hidden]";
  }

  private static void requireBoth(SettingsSection plimsoll, String one, String other) {
    if (plimsoll.has("registry." + one) != plimsoll.has("registry." + other)) {
      throw new InvalidInputException(
          "plimsoll.registry." + one, "and plimsoll.registry." + other + " must be set together");
    }
  }
}
