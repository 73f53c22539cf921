package io.plimsoll.runtime.settings;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.input.UnquotedScalar;
import io.plimsoll.runtime.settings.PlimsollConfig.Bounds;
import io.quarkus.runtime.configuration.DurationConverter;
import io.smallrye.config.ConfigMappings;
import io.smallrye.config.ConfigMappings.ConfigClass;
import io.smallrye.config.ConfigValue;
import io.smallrye.config.EnvConfigSource;
import io.smallrye.config.Expressions;
import io.smallrye.config.PropertiesConfigSource;
import io.smallrye.config.SmallRyeConfig;
import io.smallrye.config.SmallRyeConfigBuilder;
import io.smallrye.config.WithDefault;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.net.URI;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.spi.ConfigSource;

/** The settings below one prefix. It remembers what was asked for, so it can name what was not. */
final class SettingsSection {
  private static final int PRIORITY = 100;
  private static final Pattern NAME_IN_FILE = Pattern.compile("(\"[^\"]+\"|[^.]+)(\\..*)?");

  private final SmallRyeConfig config;
  private final String prefix;
  private final Set<String> known = new TreeSet<>();

  SettingsSection(SmallRyeConfig config, String prefix) {
    this.config = config;
    this.prefix = prefix;
  }

  /** Whether a setting is written, even if it refers to a variable that this process lacks. */
  boolean has(String key) {
    return nameOf(key).isPresent();
  }

  Optional<DocumentValue> value(String key) {
    return nameOf(key).map(name -> new DocumentValue(name, new UnquotedScalar(expanded(name))));
  }

  DocumentValue required(String key) {
    return value(key)
        .orElseThrow(() -> new InvalidInputException(prefix + "." + key, "is required"));
  }

  Optional<String> text(String key) {
    return value(key).map(DocumentValue::text);
  }

  /**
   * Checks each setting of a {@code @ConfigMapping} and binds them all. The checks come first
   * because SmallRye's own messages quote the value, which may be a secret.
   */
  <T> T bind(Class<T> mapping) {
    Map<String, DocumentValue> written = new HashMap<>();
    Map<String, String> checked = new HashMap<>();
    methodsOf(mapping)
        .forEach(
            (key, method) -> {
              boolean optional =
                  method.getReturnType() == Optional.class
                      || method.isAnnotationPresent(WithDefault.class);
              if (has(key) || !optional) {
                DocumentValue value = required(key);
                written.put(value.path(), value);
                checked.put(key, check(value, method).toString());
              }
            });
    return new SmallRyeConfigBuilder()
        .withSources(new PropertiesConfigSource(checked, prefix, ConfigSource.DEFAULT_ORDINAL))
        .withConverter(Duration.class, PRIORITY, new DurationConverter())
        // It is given the path of a value that was written, else the default, else empty text.
        .withConverter(
            DocumentValue.class,
            PRIORITY,
            text ->
                text.isEmpty() ? null : written.getOrDefault(text, new DocumentValue(prefix, text)))
        .withMapping(mapping)
        .build()
        .getConfigMapping(mapping);
  }

  /** Makes a mapping's keys known without reading them, for a role that does not need them. */
  void allow(Class<?> mapping) {
    known.addAll(methodsOf(mapping).keySet());
  }

  /**
   * Refuses any other key that a file sets. The environment also holds variables for the clients.
   */
  void refuseOtherKeys(String... subsections) {
    for (String name : config.getPropertyNames()) {
      if (!name.startsWith(prefix + ".") || isFromEnvironment(name)) {
        continue;
      }
      String key = name.substring(prefix.length() + 1).replace('_', '-');
      boolean listed = known.contains(key.replaceFirst("\\[\\d+]$", ""));
      if (!listed
          && Stream.of(subsections).noneMatch(it -> key.equals(it) || key.startsWith(it + "."))) {
        throw new InvalidInputException(
            name,
            "is not a known setting; those of %s are %s"
                .formatted(
                    prefix,
                    Stream.concat(Stream.of(subsections), known.stream()).collect(joining(", "))));
      }
    }
  }

  /**
   * The names directly below, as keys spell them. A variable's name has lost the difference between
   * - and _.
   *
   * @param definingKeys a regular expression of the keys by which a variable makes a name known
   */
  Collection<String> subsections(String definingKeys) {
    Pattern inEnvironment = Pattern.compile("(.+)\\.(" + definingKeys + ")");
    Map<String, String> bySpelling = new TreeMap<>();
    Set<String> inFiles = new TreeSet<>();
    for (String name : config.getPropertyNames()) {
      if (name.startsWith(prefix + ".")) {
        boolean variable = isFromEnvironment(name);
        Matcher key =
            (variable ? inEnvironment : NAME_IN_FILE).matcher(name.substring(prefix.length() + 1));
        if (key.matches() && variable) {
          bySpelling.put(folded(key.group(1)), key.group(1).replace('.', '_'));
        } else if (key.matches()) {
          inFiles.add(key.group(1));
        }
      }
    }
    inFiles.forEach(segment -> bySpelling.remove(folded(segment)));
    inFiles.addAll(bySpelling.values());
    return inFiles;
  }

  boolean isFromEnvironment(String name) {
    return String.valueOf(raw(name).getSourceName()).startsWith(EnvConfigSource.NAME);
  }

  InvalidInputException invalid(String problem) {
    return new InvalidInputException(prefix, problem);
  }

  /** Keys are kebab-case, as Quarkus's are; snake_case, as in the API, is read too. */
  private Optional<String> nameOf(String key) {
    known.add(key);
    return Stream.of(key, key.replace('-', '_'))
        .map(spelling -> prefix + "." + spelling)
        .filter(name -> !requireNonNullElse(raw(name).getValue(), "").isEmpty())
        .findFirst();
  }

  private ConfigValue raw(String name) {
    return Expressions.withoutExpansion(() -> config.getConfigValue(name));
  }

  private String expanded(String name) {
    ConfigValue value = config.getConfigValue(name);
    if (value.getValue() == null || value.hasProblems()) {
      Matcher variable = Pattern.compile("\\$\\{[\\w.-]+}").matcher(raw(name).getValue());
      throw new InvalidInputException(
          name,
          "refers to "
              + (variable.find() ? variable.group() : "a variable")
              + ", which is not set");
    }
    return value.getValue();
  }

  private static Map<String, Method> methodsOf(Class<?> mapping) {
    Map<String, Method> methods = new TreeMap<>();
    ConfigMappings.getProperties(ConfigClass.configClass(mapping))
        .forEach((key, property) -> methods.put(key, property.getMethod()));
    return methods;
  }

  /** The value in a form that its converter cannot refuse. */
  private static Object check(DocumentValue value, Method method) {
    Type type =
        method.getGenericReturnType() instanceof ParameterizedType optional
            ? optional.getActualTypeArguments()[0]
            : method.getReturnType();
    Bounds bounds = method.getAnnotation(Bounds.class);
    if (bounds != null) {
      return type.equals(Duration.class)
          ? duration(value, Duration.ofSeconds(bounds.max()))
          : value.whole(bounds.min(), bounds.max());
    }
    if (type.equals(URI.class)) {
      return Urls.http(value);
    }
    return type.equals(boolean.class) ? value.flag() : value.path();
  }

  private static Duration duration(DocumentValue value, Duration max) {
    Duration duration;
    try {
      duration = DurationConverter.parseDuration(value.text());
    } catch (IllegalArgumentException e) {
      throw value.invalid(
          "must be a duration such as 10s, 5m or 2h, not " + Text.quoted(value.text()));
    }
    if (duration == null
        || duration.compareTo(Duration.ofMillis(1)) < 0
        || duration.compareTo(max) > 0) {
      throw value.invalid("must be more than zero and at most " + max.toSeconds() + "s");
    }
    return duration;
  }

  private static String folded(String segment) {
    return segment.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
  }
}
