package io.plimsoll.app.quickstart;

import static java.util.Objects.requireNonNullElseGet;

import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Labelled;
import io.plimsoll.runtime.settings.DestinationType;
import io.plimsoll.runtime.settings.Urls;
import java.net.URI;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where {@code watch} sends alerts. */
final class NotifyOptions {
  static final String DESTINATION = "alerts";

  private static final String SECRET = "PLIMSOLL_NOTIFY_SECRET";
  private static final int KEY_BYTES = 32;
  private static final Pattern SLACK_HOST = Pattern.compile("(?i)hooks\\.slack(-gov)?\\.com");
  private static final Pattern SLACK_PATH = Pattern.compile("/services/T\\w+/B\\w+/\\w+");
  private static final Pattern TEAMS_HOST = Pattern.compile("(?i).+\\.webhook\\.office\\.com");

  /** A workflow has this path on each of Microsoft's hosts. */
  private static final Pattern TEAMS_PATH =
      Pattern.compile(".*/workflows/[^/]+/triggers/[^/]+/paths/invoke/?");

  @Option(
      names = "--notify",
      paramLabel = "URL",
      defaultValue = "${env:PLIMSOLL_NOTIFY_URL}",
      description = "Send alerts to this Slack, Teams or other webhook.")
  private @Nullable String url;

  @Option(
      names = "--notify-type",
      paramLabel = "TYPE",
      description = "slack, teams or webhook. Default: what the URL shows.")
  private @Nullable String type;

  boolean isOn() {
    return url != null && !url.isBlank();
  }

  /** The destination's settings. Without a secret, a webhook is signed with a random one. */
  Map<String, String> settings(Map<String, String> variables) {
    if (url == null || url.isBlank()) {
      if (type != null) {
        throw new InvalidInputException("--notify-type", "needs --notify");
      }
      return Map.of();
    }
    URI address = Urls.http(new DocumentValue("--notify", url));
    DestinationType chosen =
        type == null
            ? typeOf(address)
            : Labelled.parse("--notify-type", type, DestinationType.class);
    if (chosen == DestinationType.EMAIL) {
      throw new InvalidInputException("--notify-type", "must be slack, teams or webhook");
    }
    String prefix = "plimsoll.destinations." + DESTINATION + ".";
    Map<String, String> settings =
        new HashMap<>(Map.of(prefix + "type", chosen.label(), prefix + "url", address.toString()));
    if (chosen == DestinationType.WEBHOOK) {
      settings.put(
          prefix + "secret",
          requireNonNullElseGet(variables.get(SECRET), NotifyOptions::newSecret));
    }
    return settings;
  }

  static DestinationType typeOf(URI url) {
    if (SLACK_HOST.matcher(url.getHost()).matches()
        || SLACK_PATH.matcher(url.getPath()).matches()) {
      return DestinationType.SLACK;
    }
    return TEAMS_HOST.matcher(url.getHost()).matches()
            || TEAMS_PATH.matcher(url.getPath()).matches()
        ? DestinationType.TEAMS
        : DestinationType.WEBHOOK;
  }

  private static String newSecret() {
    byte[] key = new byte[KEY_BYTES];
    new SecureRandom().nextBytes(key);
    return "whsec_" + Base64.getEncoder().encodeToString(key);
  }
}
