package io.plimsoll.acceptance.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.plimsoll.acceptance.fixture.Json;
import io.plimsoll.acceptance.fixture.Unchecked;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;

/**
 * A schema registry behind basic authentication, written from the reference of Confluent's REST
 * API: global ids from 1, versions for each subject, and its default of backward compatibility.
 */
public final class MockRegistry implements AutoCloseable {
  public static final String USERNAME = "plimsoll";
  public static final String PASSWORD = "registry:secret";

  private static final String MEDIA_TYPE = "application/vnd.schemaregistry.v1+json";
  private static final Pattern VERSIONS =
      Pattern.compile("(POST|GET) /subjects/([^/]+)/versions(/latest)?");
  private static final Pattern BY_ID = Pattern.compile("GET /schemas/ids/(-?\\d+)");

  private final List<Schema> schemas = new CopyOnWriteArrayList<>();
  private final Map<String, List<Schema>> subjects = new ConcurrentHashMap<>();
  private final AtomicInteger failed = new AtomicInteger();
  private final HttpServer server;
  private volatile boolean down;

  public MockRegistry() {
    server =
        Unchecked.get(
            () -> HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0));
    server.createContext("/", this::serve);
    server.start();
  }

  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  Set<String> subjects() {
    return subjects.keySet();
  }

  /** Fails every request from now on, or stops doing so. */
  public void setDown(boolean down) {
    this.down = down;
  }

  public int failedRequests() {
    return failed.get();
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void serve(HttpExchange exchange) throws IOException {
    Json answer = answer(exchange);
    int code = answer.node().path("error_code").asInt(200);
    exchange.getResponseHeaders().add("Content-Type", MEDIA_TYPE);
    exchange.sendResponseHeaders(code < 1000 ? code : code / 100, 0);
    exchange.getResponseBody().write(answer.toString().getBytes(UTF_8));
    exchange.close();
  }

  private Json answer(HttpExchange exchange) throws IOException {
    String basic = Base64.getEncoder().encodeToString((USERNAME + ":" + PASSWORD).getBytes(UTF_8));
    if (!("Basic " + basic).equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
      return error(401, "Unauthorized");
    }
    if (down) {
      failed.incrementAndGet();
      return error(50001, "Error in the backend data store");
    }
    String request = exchange.getRequestMethod() + " " + exchange.getRequestURI().getPath();
    Matcher byId = BY_ID.matcher(request);
    if (byId.matches()) {
      int id = Integer.parseInt(byId.group(1));
      return id < 1 || id > schemas.size()
          ? error(40403, "Schema not found")
          : Json.of("{}").with("schema", schemas.get(id - 1).toString());
    }
    Matcher versions = VERSIONS.matcher(request);
    if (!versions.matches()) {
      return error(404, "HTTP 404 Not Found");
    }
    if (versions.group(1).equals("GET")) {
      return latest(versions.group(2));
    }
    if (!MEDIA_TYPE.equals(exchange.getRequestHeaders().getFirst("Content-Type"))) {
      return error(415, "HTTP 415 Unsupported Media Type");
    }
    return register(
        versions.group(2), Json.parse(new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
  }

  private Json latest(String subject) {
    List<Schema> versions = subjects.get(subject);
    if (versions == null) {
      return error(40401, "Subject not found");
    }
    Schema schema = versions.get(versions.size() - 1);
    return idOf(schema)
        .with("subject", subject)
        .with("version", versions.size())
        .with("schema", schema.toString());
  }

  private Json register(String subject, Json body) {
    Schema schema;
    try {
      schema = new Schema.Parser().parse(body.text("schema"));
    } catch (AvroRuntimeException e) {
      return error(42201, "Invalid schema");
    }
    List<Schema> versions = subjects.computeIfAbsent(subject, unseen -> new ArrayList<>());
    if (!versions.contains(schema)) {
      if (!versions.isEmpty()
          && !SchemaCompatibility.checkReaderWriterCompatibility(
                  schema, versions.get(versions.size() - 1))
              .getResult()
              .getIncompatibilities()
              .isEmpty()) {
        return error(409, "Incompatible schema");
      }
      versions.add(schema);
    }
    if (!schemas.contains(schema)) {
      schemas.add(schema);
    }
    return idOf(schema);
  }

  private Json idOf(Schema schema) {
    return Json.of("{}").with("id", schemas.indexOf(schema) + 1);
  }

  private static Json error(int code, String message) {
    return Json.of("{}").with("error_code", code).with("message", message);
  }
}
