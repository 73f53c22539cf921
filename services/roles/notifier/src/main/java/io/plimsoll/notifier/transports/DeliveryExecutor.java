package io.plimsoll.notifier.transports;

import static java.util.Objects.requireNonNullElse;

import io.plimsoll.core.notices.DeliveryStatus;
import io.plimsoll.core.notices.Message;
import io.plimsoll.notifier.formats.ConsoleLinks;
import io.plimsoll.notifier.formats.SlackFormat;
import io.plimsoll.notifier.formats.TeamsFormat;
import io.plimsoll.runtime.settings.Destination;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes attempts in the background. */
public final class DeliveryExecutor {
  private static final Logger LOG = LoggerFactory.getLogger(DeliveryExecutor.class);

  /** How long a destination may be missing because the configuration is still being rolled out. */
  private static final Duration ROLLOUT_GRACE = Duration.ofDays(1);

  private final Map<String, Transport> transports;
  private final Executor executor;
  private final Clock clock;

  private DeliveryExecutor(Map<String, Transport> transports, Executor executor, Clock clock) {
    this.clock = clock;
    this.transports = transports;
    this.executor = executor;
  }

  /**
   * Prepares the ways to the destinations, and contacts none.
   *
   * @throws InvalidInputException if a mail address is not one
   */
  public static DeliveryExecutor of(
      Map<String, Destination> destinations, ConsoleLinks links, Executor executor, Clock clock) {
    Map<String, Transport> transports = new HashMap<>();
    destinations.forEach(
        (name, destination) -> transports.put(name, transportTo(destination, links, clock)));
    return new DeliveryExecutor(transports, executor, clock);
  }

  /** The future never fails: whatever goes wrong is in its result. */
  public CompletableFuture<DeliveryAttempt> send(String destination, Message message) {
    Transport transport = transports.get(destination);
    if (transport == null) {
      boolean gone = message.createdAt().plus(ROLLOUT_GRACE).isBefore(clock.instant());
      return CompletableFuture.completedFuture(
          new DeliveryAttempt(
              gone ? DeliveryStatus.FAILED : DeliveryStatus.RETRYING,
              null,
              "It is not among the notifier's plimsoll.destinations.",
              Duration.ZERO));
    }
    return CompletableFuture.supplyAsync(() -> transport.send(message), executor)
        .exceptionally(
            failure -> {
              Throwable cause = requireNonNullElse(failure.getCause(), failure);
              LOG.error(
                  "An attempt to {} broke: {} at {}",
                  destination,
                  cause.getClass().getName(),
                  List.of(cause.getStackTrace()));
              return DeliveryAttempt.unanswered(
                  "Plimsoll could not make the attempt: see the notifier's log.");
            });
  }

  private static Transport transportTo(Destination destination, ConsoleLinks links, Clock clock) {
    return switch (destination.type()) {
      case WEBHOOK -> new SignedWebhook((Destination.Webhook) destination, links, clock);
      case SLACK ->
          chat(((Destination.Slack) destination).url(), it -> SlackFormat.of(it, links), clock);
      case TEAMS ->
          chat(((Destination.Teams) destination).url(), it -> TeamsFormat.of(it, links), clock);
      case EMAIL -> new Mailer((Destination.Email) destination, links);
    };
  }

  private static Transport chat(URI url, Function<Message, String> format, Clock clock) {
    HttpEndpoint endpoint = new HttpEndpoint(url, HttpEndpoint.CHAT_REFUSALS, clock);
    return message -> endpoint.post(format.apply(message), Map.of());
  }
}
