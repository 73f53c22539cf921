package io.plimsoll.runtime.settings;

import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.Text;
import io.plimsoll.runtime.settings.PlimsollConfig.ChatOptions;
import io.plimsoll.runtime.settings.PlimsollConfig.EmailOptions;
import io.plimsoll.runtime.settings.PlimsollConfig.WebhookOptions;
import io.smallrye.config.SmallRyeConfig;
import java.net.URI;
import java.util.Base64;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The settings below {@code plimsoll.destinations}, and where messages link to.
 *
 * @param types every destination's, by name
 * @param destinations empty unless this process runs the notifier: no other role reads an address
 * @param publicUrl where people reach the console
 */
public record NotifierSettings(
    Map<String, DestinationType> types,
    Map<String, Destination> destinations,
    @Nullable URI publicUrl) {
  private static final String PREFIX = "plimsoll.destinations";
  private static final int SHORTEST_KEY_BYTES = 16;

  static NotifierSettings read(SmallRyeConfig config, PlimsollConfig plimsoll, boolean notifies) {
    Map<String, DestinationType> types = new TreeMap<>();
    Map<String, Destination> destinations = new TreeMap<>();
    for (String segment : new SettingsSection(config, PREFIX).subsections("type")) {
      SettingsSection section = new SettingsSection(config, PREFIX + "." + segment);
      String name = Text.name(PREFIX + "." + segment, segment.replace("\"", ""));
      DestinationType type =
          section
              .value("type")
              .orElseThrow(() -> section.invalid("needs a type: webhook, slack, teams or email"))
              .choice(DestinationType.class);
      section.allow(mappingOf(type));
      section.refuseOtherKeys();
      types.put(name, type);
      if (notifies) {
        destinations.put(name, destinationOf(section, type));
      }
    }
    return new NotifierSettings(
        Collections.unmodifiableMap(types),
        Map.copyOf(destinations),
        plimsoll.publicUrl().map(NotifierSettings::publicUrl).orElse(null));
  }

  private static Class<?> mappingOf(DestinationType type) {
    return switch (type) {
      case WEBHOOK -> WebhookOptions.class;
      case SLACK, TEAMS -> ChatOptions.class;
      case EMAIL -> EmailOptions.class;
    };
  }

  private static Destination destinationOf(SettingsSection section, DestinationType type) {
    return switch (type) {
      case WEBHOOK -> {
        WebhookOptions webhook = section.bind(WebhookOptions.class);
        yield new Destination.Webhook(webhook.url(), keyOf(webhook.secret()));
      }
      case SLACK -> new Destination.Slack(section.bind(ChatOptions.class).url());
      case TEAMS -> new Destination.Teams(section.bind(ChatOptions.class).url());
      case EMAIL -> {
        EmailOptions email = section.bind(EmailOptions.class);
        boolean signsIn = email.username().isPresent() || email.password().isPresent();
        yield new Destination.Email(
            Urls.of(
                email.url(),
                "smtps?",
                "must be smtp://HOST:PORT or smtps://HOST:PORT, without credentials"),
            email.starttls(),
            signsIn ? section.required("username").text() : null,
            signsIn ? section.required("password").text() : null,
            email.from(),
            email.to());
      }
    };
  }

  private static String keyOf(DocumentValue secret) {
    String key = secret.text().strip().replaceFirst("^whsec_", "");
    String problem =
        "must be whsec_ and then 16 or more bytes in base64: make one with echo whsec_$(openssl rand -base64 32)";
    try {
      if (Base64.getDecoder().decode(key).length < SHORTEST_KEY_BYTES) {
        throw secret.invalid(problem);
      }
      return key;
    } catch (IllegalArgumentException e) {
      throw secret.invalid(problem);
    }
  }

  private static URI publicUrl(DocumentValue value) {
    URI url = Urls.http(value);
    if (url.getRawQuery() != null
        || url.getRawFragment() != null
        || url.toASCIIString().length() > 200) {
      throw value.invalid("must be at most 200 characters, with no query or fragment");
    }
    return URI.create(url.toASCIIString().replaceFirst("/+$", ""));
  }
}
