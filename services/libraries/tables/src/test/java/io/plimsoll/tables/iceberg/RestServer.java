package io.plimsoll.tables.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.rest.CatalogHandlers;
import org.apache.iceberg.rest.RESTCatalogProperties;
import org.apache.iceberg.rest.RESTSerializers;
import org.apache.iceberg.rest.responses.ConfigResponse;
import org.apache.iceberg.rest.responses.ErrorResponse;
import org.apache.iceberg.rest.responses.OAuthTokenResponse;

/**
 * Puts the handlers that Iceberg ships for REST servers behind the routes that read. Its refusals
 * quote what they were sent, as some servers' do.
 */
final class RestServer implements AutoCloseable {
  static final String TOKEN = "right-token";
  static final String CREDENTIAL = "monitor:right-secret";

  private final ObjectMapper json =
      new ObjectMapper()
          .setVisibility(PropertyAccessor.FIELD, JsonAutoDetect.Visibility.ANY)
          .setPropertyNamingStrategy(PropertyNamingStrategies.KEBAB_CASE);
  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
  private final JdbcCatalog catalog;

  RestServer(JdbcCatalog catalog) throws IOException {
    this.catalog = catalog;
    RESTSerializers.registerAll(json);
    server.createContext("/v1/", this::answer);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void answer(HttpExchange exchange) throws IOException {
    Object answer;
    try {
      answer = route(exchange);
    } catch (NoSuchTableException e) {
      answer = error(404, "NoSuchTableException", e.getMessage());
    }
    byte[] body = json.writeValueAsBytes(answer);
    int usual = answer instanceof Map<?, ?> ? 401 : 200;
    exchange.sendResponseHeaders(
        answer instanceof ErrorResponse it ? it.code() : usual, body.length);
    try (exchange) {
      exchange.getResponseBody().write(body);
    }
  }

  private Object route(HttpExchange exchange) throws IOException {
    String[] path = exchange.getRequestURI().getPath().substring("/v1/".length()).split("/", -1);
    String query = String.valueOf(exchange.getRequestURI().getQuery());
    if (path[0].equals("oauth")) {
      String form = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      return form.contains("client_secret=right-secret")
          ? OAuthTokenResponse.builder().withToken(TOKEN).withTokenType("bearer").build()
          : Map.of("error", "invalid_client", "error_description", form);
    }
    String signIn = exchange.getRequestHeaders().getFirst("Authorization");
    if (!("Bearer " + TOKEN).equals(signIn)) {
      return error(401, "NotAuthorizedException", "Unknown: " + signIn);
    }
    if (path[0].equals("config")) {
      return query.equals("warehouse=shop")
          ? ConfigResponse.builder().withOverride("prefix", "shop").build()
          : error(404, "NoSuchWarehouseException", query);
    }
    if (path.length == 2) {
      return CatalogHandlers.listNamespaces(
          catalog,
          query.contains("parent=")
              ? namespace(query.replaceAll(".*parent=([^&]*).*", "$1"))
              : Namespace.empty());
    }
    return path.length == 4
        ? CatalogHandlers.listTables(catalog, namespace(path[2]))
        : CatalogHandlers.loadTable(
            catalog,
            TableIdentifier.of(namespace(path[2]), path[4]),
            RESTCatalogProperties.SnapshotMode.ALL);
  }

  private static Namespace namespace(String text) {
    return Namespace.of(text.split("\u001f", -1));
  }

  private static ErrorResponse error(int status, String type, String message) {
    return ErrorResponse.builder().responseCode(status).withType(type).withMessage(message).build();
  }
}
