package io.plimsoll.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.plimsoll.catalog.canary.Heartbeat;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HeartbeatTest {
  private static final Instant FIRST = Instant.parse("2026-03-04T06:00:00Z");
  private static final Instant SECOND = FIRST.plusSeconds(30);

  private final List<String> calls = new CopyOnWriteArrayList<>();
  private volatile CompletableFuture<Integer> status = CompletableFuture.completedFuture(200);
  private HttpServer monitor;
  private Heartbeat heartbeat;

  @BeforeEach
  void listen() throws IOException {
    monitor = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    monitor.createContext(
        "/",
        exchange -> {
          try (exchange) {
            calls.add(exchange.getRequestMethod() + " " + exchange.getRequestURI());
            exchange.getResponseHeaders().add("Location", "/elsewhere");
            exchange.sendResponseHeaders(status.join(), -1);
          }
        });
    monitor.start();
    heartbeat =
        new Heartbeat(URI.create("http://127.0.0.1:" + monitor.getAddress().getPort() + "/p?k=1"));
  }

  @AfterEach
  void stop() {
    status.complete(200);
    monitor.stop(0);
  }

  @Test
  void eachRoundIsToldOnce() {
    assertThat(Stream.of(FIRST, FIRST, SECOND, SECOND).map(it -> heartbeat.beat(it).join()))
        .containsOnly(true);

    assertThat(calls).containsExactly("GET /p?k=1", "GET /p?k=1");
  }

  @Test
  void aMonitorThatHangsIsNotWaitedForAndGetsNoSecondCall() {
    status = new CompletableFuture<>();

    CompletableFuture<Boolean> hanging = heartbeat.beat(FIRST);

    assertThat(heartbeat.beat(SECOND)).isSameAs(hanging).isNotDone();
  }

  @Test
  void aRedirectIsAFailureAndTheNextRoundIsToldAllTheSame() {
    status = CompletableFuture.completedFuture(302);
    assertThat(heartbeat.beat(FIRST).join()).isFalse();

    status = CompletableFuture.completedFuture(204);
    assertThat(heartbeat.beat(SECOND).join()).isTrue();
    assertThat(calls).containsExactly("GET /p?k=1", "GET /p?k=1");
  }
}
