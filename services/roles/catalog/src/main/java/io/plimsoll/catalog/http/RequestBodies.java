package io.plimsoll.catalog.http;

import static java.util.Objects.requireNonNullElse;

import io.plimsoll.catalog.database.JsonDocuments;
import io.plimsoll.core.input.Text;
import io.quarkus.vertx.http.runtime.CurrentVertxRequest;
import io.quarkus.vertx.http.runtime.RouteConstants;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.ext.MessageBodyReader;
import jakarta.ws.rs.ext.Provider;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.annotation.Annotation;
import java.lang.reflect.Type;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** Reads every route's body, plain or compressed, and stops as soon as it is too large. */
@Provider
public final class RequestBodies implements MessageBodyReader<byte[]> {
  private static final int MAX_BYTES = 16 * 1024 * 1024;

  /** Enough for any load event, sign-in or shipped schema, so that none of them is ever put off. */
  private static final int SMALL_BYTES = 64 * 1024;

  private static final String ADMITTED = RequestBodies.class.getName();

  private final BodyBudget budget = new BodyBudget(Runtime.getRuntime().maxMemory());
  private final CurrentVertxRequest request;

  RequestBodies(CurrentVertxRequest request) {
    this.request = request;
  }

  /** Only a request whose sender is known may have a large body. */
  public static void allowLarge(RoutingContext routing) {
    routing.put(ADMITTED, true);
  }

  /** Comes before Quarkus's own refusal of a stated length, which does not say why. */
  static void refuseByLength(@Observes Router router) {
    router
        .route()
        .order(RouteConstants.ROUTE_ORDER_UPLOAD_LIMIT - 1)
        .handler(
            routing -> {
              String length = routing.request().getHeader(HttpHeaders.CONTENT_LENGTH);
              if (length == null || Long.parseLong(length) <= MAX_BYTES) {
                routing.next();
                return;
              }
              // Most clients read no answer until they have sent it all, so the rest is let go by.
              routing.request().resume();
              routing
                  .response()
                  .setStatusCode(413)
                  .putHeader(HttpHeaders.CONTENT_TYPE, "application/problem+json")
                  .end(JsonDocuments.write(tooLarge().document()));
            });
  }

  @Override
  public boolean isReadable(Class<?> type, Type generic, Annotation[] notes, MediaType media) {
    return type == byte[].class;
  }

  @Override
  public byte[] readFrom(
      Class<byte[]> type,
      Type generic,
      Annotation[] notes,
      MediaType media,
      MultivaluedMap<String, String> headers,
      InputStream sent)
      throws IOException {
    RoutingContext routing = request.getCurrent();
    try (InputStream plain = decoded(headers.getFirst(HttpHeaders.CONTENT_ENCODING), sent)) {
      byte[] start = plain.readNBytes(SMALL_BYTES + 1);
      if (start.length <= SMALL_BYTES) {
        return start;
      }
      if (!routing.get(ADMITTED, false)) {
        throw HttpProblem.of(
            413, "The body of a request that needs no token must be at most 64 KiB.");
      }
      BodyBudget.Share share = budget.new Share();
      routing.addEndHandler(ended -> share.release());
      if (routing.response().closed()) {
        // The caller left before that handler was there to give the share back.
        throw new EOFException();
      }
      return whole(start, plain, share);
    } catch (ZipException | EOFException e) {
      throw HttpProblem.of(
          400, "Content-Encoding says gzip, but the body is not gzip, or is cut short.");
    }
  }

  private static byte[] whole(byte[] start, InputStream rest, BodyBudget.Share share)
      throws IOException {
    ByteArrayOutputStream body = new ByteArrayOutputStream(SMALL_BYTES);
    for (byte[] piece = start; piece.length > 0; piece = rest.readNBytes(SMALL_BYTES)) {
      if (body.size() + piece.length > MAX_BYTES) {
        throw tooLarge();
      }
      share.growTo(body.size() + piece.length);
      body.write(piece);
    }
    return body.toByteArray();
  }

  private static InputStream decoded(@Nullable String header, InputStream sent) throws IOException {
    String encoding = requireNonNullElse(header, "").strip().toLowerCase(Locale.ROOT);
    return switch (encoding) {
      case "", "identity" -> sent;
      case "gzip" -> new GZIPInputStream(sent);
      default ->
          throw HttpProblem.of(
              415,
              "Content-Encoding must be gzip, or be left out, not " + Text.quoted(encoding) + ".");
    };
  }

  private static HttpProblem tooLarge() {
    return HttpProblem.of(413, "The body must be at most 16 MiB once decompressed.");
  }
}
