package io.plimsoll.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** A server that gives scripted replies, and keeps what it was sent. */
final class FakeServer implements AutoCloseable {
  /** Closes the connection without a response. */
  static final Reply DROP = new Reply(0, "");

  private final Map<String, Queue<Reply>> scripts = new ConcurrentHashMap<>();
  private final List<Received> received = new CopyOnWriteArrayList<>();
  private HttpServer server;
  private int port;

  /** A backtick in the body stands for a double quote. */
  record Reply(int status, String body) {}

  record Received(String route, String query, String authorization, String type, String body) {}

  FakeServer() {
    start();
  }

  static Reply ok(String body) {
    return new Reply(200, body);
  }

  static Reply accepted(String body) {
    return new Reply(202, body);
  }

  static Reply problem(int status, String detail) {
    return new Reply(status, "{`status`:" + status + ",`detail`:`" + detail + "`}");
  }

  static Reply page(int total, String... items) {
    return ok("{`items`:[" + String.join(",", items) + "],`total`:" + total + "}");
  }

  /** The replies are given in order, and the last is repeated. */
  void on(String route, Reply... replies) {
    scripts.put(route, new ArrayDeque<>(List.of(replies)));
  }

  /** Starts on a free port, and after a {@link #close} on the same one. */
  void start() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    port = server.getAddress().getPort();
    server.createContext("/", this::answer);
    server.start();
  }

  URI url() {
    return URI.create("http://127.0.0.1:" + port);
  }

  List<Received> received() {
    return received;
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      String route = exchange.getRequestMethod() + " " + exchange.getRequestURI().getPath();
      received.add(
          new Received(
              route,
              exchange.getRequestURI().getRawQuery(),
              exchange.getRequestHeaders().getFirst("Authorization"),
              exchange.getRequestHeaders().getFirst("Content-Type"),
              new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
      Queue<Reply> script =
          scripts.getOrDefault(route, new ArrayDeque<>(List.of(problem(404, "No " + route))));
      Reply reply = script.size() > 1 ? script.remove() : script.element();
      if (!reply.equals(DROP)) {
        byte[] body = reply.body().replace('`', '"').getBytes(UTF_8);
        exchange.getResponseHeaders().add("Location", "/elsewhere");
        // Vert.x says so too. Unless told, the client would reuse a connection that is closing.
        exchange.getResponseHeaders().add("Connection", "close");
        exchange.sendResponseHeaders(reply.status(), body.length);
        exchange.getResponseBody().write(body);
      }
    }
  }
}
