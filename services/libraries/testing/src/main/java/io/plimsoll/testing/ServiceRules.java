package io.plimsoll.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookSigningException;
import io.plimsoll.testing.MockEndpoint.Call;
import io.plimsoll.testing.MockEndpoint.Response;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * How each service answers, by the limits in its documentation. A message that would ping anyone is
 * refused too.
 */
public final class ServiceRules {
  public static final String WEBHOOK_SECRET = "whsec_cGxpbXNvbGwtdGVzdC1rZXktMDEyMzQ1Njc4OQ==";

  private static final Pattern SLACK_MENTION = Pattern.compile("<[!@#]");

  private ServiceRules() {}

  /** A receiver that checks each signature with the specification's own library. */
  public static Function<Call, Response> webhook(Clock clock) {
    return call -> {
      long timestamp = Long.parseLong(String.valueOf(call.headers().getFirst("webhook-timestamp")));
      try {
        String expected =
            new Webhook(WEBHOOK_SECRET)
                .sign(call.headers().getFirst("webhook-id"), timestamp, call.body());
        boolean fresh = Math.abs(clock.instant().getEpochSecond() - timestamp) <= 300;
        if (call.body().getBytes(UTF_8).length > 1024 * 1024) {
          return Response.of(413, "");
        }
        return Response.of(
            fresh && expected.equals(call.headers().getFirst("webhook-signature")) ? 204 : 401, "");
      } catch (WebhookSigningException | EmptyWebhookSecretException e) {
        throw new IllegalStateException(e);
      }
    };
  }

  /** One message a second, 50 blocks, 150 characters in a header and 3,000 in any other text. */
  public static Function<Call, Response> slack(Clock clock) {
    return limited(
        1,
        clock,
        call -> {
          JsonNode blocks = call.json().path("blocks");
          String fallback = call.json().path("text").asText();
          if (fallback.isEmpty() || SLACK_MENTION.matcher(fallback).find()) {
            return Response.of(400, "no_text");
          }
          boolean valid =
              blocks.size() <= 50 && blocks.valueStream().allMatch(ServiceRules::isSlackBlock);
          return valid ? Response.of(200, "ok") : Response.of(400, "invalid_blocks");
        });
  }

  /**
   * Four requests a second, and one Adaptive Card of 28 KB. A text block would be read as Markdown.
   */
  public static Function<Call, Response> teams(Clock clock) {
    return limited(
        4,
        clock,
        call -> {
          if (call.body().getBytes(UTF_8).length > 28_000) {
            return Response.of(413, "");
          }
          JsonNode attachment = call.json().at("/attachments/0");
          boolean valid =
              call.json().path("type").asText().equals("message")
                  && attachment
                      .path("contentType")
                      .asText()
                      .equals("application/vnd.microsoft.card.adaptive")
                  && attachment.at("/content/type").asText().equals("AdaptiveCard")
                  && attachment.at("/content/msteams/entities").isMissingNode()
                  && !attachment.findValuesAsText("type").contains("TextBlock");
          return Response.of(valid ? 202 : 400, "");
        });
  }

  private static boolean isSlackBlock(JsonNode block) {
    JsonNode text = block.path("text");
    JsonNode elements = block.path("elements");
    return switch (block.path("type").asText()) {
      case "header" -> text.path("type").asText().equals("plain_text") && isSlackText(text, 150);
      case "section" -> isSlackText(text, 3_000);
      case "context" ->
          !elements.isEmpty()
              && elements.size() <= 10
              && elements.valueStream().allMatch(it -> isSlackText(it, 3_000));
      default -> false;
    };
  }

  private static boolean isSlackText(JsonNode object, int longest) {
    String text = object.path("text").asText();
    boolean plain = object.path("type").asText().equals("plain_text");
    return !text.isEmpty()
        && text.length() <= longest
        && (plain || !SLACK_MENTION.matcher(text).find());
  }

  private static Function<Call, Response> limited(
      int perSecond, Clock clock, Function<Call, Response> rules) {
    Deque<Instant> recent = new ArrayDeque<>();
    return call -> {
      recent.removeIf(time -> !time.plusSeconds(1).isAfter(clock.instant()));
      if (recent.size() >= perSecond) {
        return new Response(429, "rate_limited", Map.of("Retry-After", "1"));
      }
      recent.add(clock.instant());
      return rules.apply(call);
    };
  }
}
