package io.plimsoll.runtime.settings;

import io.plimsoll.core.containers.DatastoreKind;
import io.plimsoll.core.containers.KnownDatastores;
import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.Text;
import io.smallrye.config.SmallRyeConfig;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The settings below {@code plimsoll.datastores}.
 *
 * @param access empty unless this process runs the measurer: no other role reads a password
 * @param aliases what else OpenLineage events call each datastore
 * @param base where a relative path in a URL starts
 * @param plugins the folder that holds more JDBC drivers
 */
public record DatastoreSettings(
    KnownDatastores known,
    Map<String, DatastoreAccess> access,
    Map<String, List<String>> aliases,
    Path base,
    Path plugins) {
  private static final String PREFIX = "plimsoll.datastores.";
  private static final Duration LONGEST_TIMEOUT = Duration.ofDays(1);

  /** Reads them. A relative {@code path} starts from {@code base}. */
  static DatastoreSettings read(SmallRyeConfig config, Path base, Path plugins, boolean measures) {
    Map<String, DatastoreKind> kinds = new HashMap<>();
    Map<String, DatastoreAccess> access = new HashMap<>();
    Map<String, List<String>> aliases = new HashMap<>();
    Map<String, List<String>> ignoredJobs = new HashMap<>();
    for (String segment :
        new SettingsSection(config, "plimsoll.datastores").subsections("url|path|push")) {
      SettingsSection section = new SettingsSection(config, PREFIX + segment);
      String name = Text.name(PREFIX + segment, segment.replace("\"", ""));
      if (name.contains("/")) {
        throw section.invalid("must not have a slash in its name");
      }
      List.of(
              "url",
              "username",
              "password",
              "path",
              "push",
              "max-connections",
              "query-timeout",
              "lock-timeout",
              "aliases",
              "ignore-jobs")
          .forEach(section::has);
      section.refuseOtherKeys();
      DatastoreKind kind = kindOf(section);
      kinds.put(name, kind);
      if (measures) {
        aliases.put(name, names(section, "aliases"));
        ignoredJobs.put(name, names(section, "ignore-jobs"));
      }
      if (measures && kind != DatastoreKind.PUSH) {
        access.put(name, accessOf(section, kind, base));
      }
    }
    return new DatastoreSettings(
        KnownDatastores.of(kinds).ignoring(ignoredJobs),
        Map.copyOf(access),
        Map.copyOf(aliases),
        base,
        plugins);
  }

  private static List<String> names(SettingsSection section, String key) {
    return section.value(key).stream()
        .flatMap(
            list ->
                Stream.of(list.text().split(",", -1))
                    .map(name -> Text.name(list.path(), name.strip())))
        .toList();
  }

  private static DatastoreKind kindOf(SettingsSection section) {
    boolean pushed = section.value("push").map(DocumentValue::flag).orElse(false);
    if (Stream.of(section.has("url"), section.has("path"), pushed).filter(set -> set).count()
        != 1) {
      throw section.invalid("needs exactly one of url (a database), path (files) and push: true");
    }
    return pushed
        ? DatastoreKind.PUSH
        : section.has("url") ? DatastoreKind.DATABASE : DatastoreKind.FILES;
  }

  private static DatastoreAccess accessOf(SettingsSection section, DatastoreKind kind, Path base) {
    return new DatastoreAccess(
        kind == DatastoreKind.DATABASE ? section.credentials("", "") : null,
        section.text("path").map(path -> base.resolve(path).normalize()).orElse(null),
        section.number("max-connections", 1, 256, 4),
        section.duration("query-timeout", LONGEST_TIMEOUT, Duration.ofMinutes(10)),
        section.duration("lock-timeout", LONGEST_TIMEOUT, Duration.ofSeconds(10)));
  }
}
