package io.plimsoll.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/**
 * A URL on loopback that takes JSON by one service's {@link ServiceRules rules}, and remembers what
 * came.
 */
public final class MockEndpoint implements AutoCloseable {
  /** A part of every URL that no log or record may show. */
  public static final String SECRET_PATH = "hidden_token";

  /** A request that has arrived. */
  public record Call(Headers headers, String body, JsonNode json) {}

  /** An answer to give. */
  public record Response(int status, String body, Map<String, String> headers) {
    public static Response of(int status, String body) {
      return new Response(status, body, Map.of());
    }
  }

  private final HttpServer server;
  private final Function<Call, Response> rules;
  private final List<Call> calls = new CopyOnWriteArrayList<>();
  private final List<JsonNode> accepted = new CopyOnWriteArrayList<>();
  private volatile Function<Call, Optional<Response>> fault = call -> Optional.empty();

  public MockEndpoint(Function<Call, Response> rules) {
    this.rules = rules;
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/", this::handle);
    server.start();
  }

  public URI url() {
    return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/" + SECRET_PATH);
  }

  /** From now on, whatever answer this gives takes the place of the service's. */
  public void failWith(Function<Call, Optional<Response>> answer) {
    fault = answer;
  }

  public void failWith(Response answer) {
    failWith(call -> Optional.of(answer));
  }

  public void recover() {
    failWith(call -> Optional.empty());
  }

  public List<Call> calls() {
    return List.copyOf(calls);
  }

  public List<JsonNode> accepted() {
    return List.copyOf(accepted);
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      Call call = new Call(exchange.getRequestHeaders(), body, new ObjectMapper().readTree(body));
      calls.add(call);
      boolean postsJson =
          exchange.getRequestMethod().equals("POST")
              && String.valueOf(call.headers().getFirst("Content-Type"))
                  .startsWith("application/json");
      Response response =
          fault
              .apply(call)
              .orElseGet(() -> postsJson ? rules.apply(call) : Response.of(400, "not_json"));
      if (response.status() / 100 == 2) {
        accepted.add(call.json());
      }
      response.headers().forEach(exchange.getResponseHeaders()::add);
      byte[] bytes = response.body().getBytes(UTF_8);
      exchange.sendResponseHeaders(response.status(), bytes.length == 0 ? -1 : bytes.length);
      exchange.getResponseBody().write(bytes);
    }
  }
}
