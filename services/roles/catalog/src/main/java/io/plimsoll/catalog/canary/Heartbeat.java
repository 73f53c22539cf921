package io.plimsoll.catalog.canary;

import io.micrometer.core.instrument.Counter;
import io.plimsoll.runtime.metrics.ServiceMeter;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tells an outside monitor that all is well, so that it can raise the alarm when it hears nothing.
 * The URL is a secret, and an exception's message can quote it, so none is logged.
 */
public final class Heartbeat {
  private static final Logger LOG = LoggerFactory.getLogger(Heartbeat.class);
  private static final Duration TIMEOUT = Duration.ofSeconds(10);

  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(TIMEOUT).build();
  private final Counter delivered = ServiceMeter.HEARTBEATS.counter("delivered");
  private final Counter failed = ServiceMeter.HEARTBEATS.counter("failed");
  private final HttpRequest request;
  private CompletableFuture<Boolean> call = CompletableFuture.completedFuture(true);
  private Instant told = Instant.MIN;

  public Heartbeat(URI url) {
    this.request = HttpRequest.newBuilder(url).header("User-Agent", "Plimsoll").build();
  }

  /**
   * Calls once for each round, with one call in flight, and waits for nothing.
   *
   * @return whether the latest call was answered with 2xx, once that is known
   */
  public CompletableFuture<Boolean> beat(Instant round) {
    if (call.isDone() && !round.equals(told)) {
      told = round;
      boolean wasWell = call.join();
      CompletableFuture<HttpResponse<Void>> exchange =
          client.sendAsync(request, HttpResponse.BodyHandlers.discarding());
      // A request's own time-out ends at the headers, and a body can go on for ever.
      call =
          exchange
              .thenApply(HttpResponse::statusCode)
              .orTimeout(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
              .handle(
                  (code, failure) -> {
                    exchange.cancel(true);
                    return ended(code, wasWell);
                  });
    }
    return call;
  }

  private boolean ended(@Nullable Integer code, boolean wasWell) {
    boolean well = code != null && code / 100 == 2;
    (well ? delivered : failed).increment();
    if (wasWell && !well) {
      LOG.warn(
          "plimsoll.heartbeat-url {}", code == null ? "did not answer" : "answered HTTP " + code);
    }
    return well;
  }
}
