package io.plimsoll.notifier.transports;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.plimsoll.core.notices.Message;
import io.plimsoll.notifier.formats.ConsoleLinks;
import io.plimsoll.notifier.formats.WebhookFormat;
import io.plimsoll.runtime.settings.Destination;
import java.security.GeneralSecurityException;
import java.time.Clock;
import java.util.Base64;
import java.util.Map;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * Standard Webhooks. Every attempt has the message's id, and a timestamp and a signature of its
 * own.
 */
final class SignedWebhook implements Transport {
  private static final String ALGORITHM = "HmacSHA256";

  private final HttpEndpoint endpoint;
  private final SecretKeySpec key;
  private final ConsoleLinks links;
  private final Clock clock;

  SignedWebhook(Destination.Webhook webhook, ConsoleLinks links, Clock clock) {
    this.endpoint = new HttpEndpoint(webhook.url(), HttpEndpoint.WEBHOOK_REFUSALS, clock);
    this.key = new SecretKeySpec(Base64.getDecoder().decode(webhook.key()), ALGORITHM);
    this.links = links;
    this.clock = clock;
  }

  @Override
  public DeliveryAttempt send(Message message) {
    String id = "msg_" + message.id();
    String timestamp = Long.toString(clock.instant().getEpochSecond());
    String body = WebhookFormat.of(message, links);
    return endpoint.post(
        body,
        Map.of(
            "webhook-id",
            id,
            "webhook-timestamp",
            timestamp,
            "webhook-signature",
            "v1," + sign(id + "." + timestamp + "." + body)));
  }

  private String sign(String content) {
    try {
      Mac mac = Mac.getInstance(ALGORITHM);
      mac.init(key);
      return Base64.getEncoder().encodeToString(mac.doFinal(content.getBytes(UTF_8)));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }
}
