package io.plimsoll.runtime.settings;

import static java.time.ZoneOffset.UTC;

import io.plimsoll.core.containers.Credentials;
import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Labelled;
import io.plimsoll.runtime.schedules.Schedule;
import io.plimsoll.wire.topics.Topics;
import io.smallrye.config.SmallRyeConfig;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Everything below {@code plimsoll} in the configuration.
 *
 * @param adminToken null if one is to be made and kept in the data folder
 * @param cycle when tracked containers that still need a reading for the UTC day get one
 * @param requestDeadline how long a reading may stay untaken before it ends as an error
 * @param learningDeadline how long a load waits for limits while inference makes no progress
 */
public record Settings(
    Set<RoleName> roles,
    Path dataDir,
    @Nullable String adminToken,
    DatastoreSettings datastores,
    NotifierSettings notifier,
    KafkaSettings kafka,
    Credentials catalog,
    Retention retention,
    CanarySettings canary,
    Schedule cycle,
    Duration requestDeadline,
    Duration learningDeadline) {

  /**
   * Reads and checks them all.
   *
   * @param base the folder from which relative paths start
   * @throws InvalidInputException naming the first setting that is wrong
   */
  public static Settings read(SmallRyeConfig config, Path base, Path defaultDataDir) {
    SettingsSection plimsoll = new SettingsSection(config, "plimsoll");
    Set<RoleName> roles =
        plimsoll.value("roles").map(Settings::roles).orElse(EnumSet.allOf(RoleName.class));
    Path dataDir =
        plimsoll
            .text("data-dir")
            .map(base::resolve)
            .orElse(defaultDataDir)
            .toAbsolutePath()
            .normalize();
    String embeddedCatalog = "jdbc:sqlite:" + dataDir.resolve("catalog.db").toUri();
    boolean catalogs = roles.contains(RoleName.CATALOG);
    List.of("admin-token", "catalog.url", "catalog.username", "catalog.password")
        .forEach(plimsoll::has);
    Settings settings =
        new Settings(
            roles,
            dataDir,
            catalogs
                ? plimsoll
                    .value("admin-token")
                    .map(DocumentValue::name)
                    .map(String::strip)
                    .orElse(null)
                : null,
            DatastoreSettings.read(
                config, base, plugins(plimsoll, base), roles.contains(RoleName.MEASURER)),
            NotifierSettings.read(config, plimsoll, roles.contains(RoleName.NOTIFIER)),
            KafkaSettings.read(config, plimsoll),
            catalogs
                ? plimsoll.credentials("catalog.", embeddedCatalog)
                : new Credentials(embeddedCatalog, null, null),
            Retention.read(plimsoll),
            CanarySettings.read(plimsoll, catalogs),
            Schedule.parse("plimsoll.cycle", plimsoll.text("cycle").orElse("30 * * * *"), UTC),
            plimsoll.duration("request-deadline", Topics.INPUT_RETENTION, Duration.ofDays(1)),
            plimsoll.duration("learning-deadline", Duration.ofDays(1), Duration.ofMinutes(2)));
    plimsoll.refuseOtherKeys("datastores", "destinations");
    return settings;
  }

  /** Unless it is set, beside the configuration if it is there, else in the working folder. */
  private static Path plugins(SettingsSection plimsoll, Path base) {
    Path beside = base.resolve("plugins");
    return plimsoll
        .text("plugins-dir")
        .map(base::resolve)
        .orElse(Files.isDirectory(beside) ? beside : Path.of("plugins"))
        .toAbsolutePath()
        .normalize();
  }

  private static Set<RoleName> roles(DocumentValue value) {
    return Stream.of(value.text().split(",", -1))
        .map(role -> Labelled.parse(value.path(), role, RoleName.class))
        .collect(Collectors.toCollection(() -> EnumSet.noneOf(RoleName.class)));
  }

  @Override
  public String toString() {
    return "Settings[hidden]";
  }
}
