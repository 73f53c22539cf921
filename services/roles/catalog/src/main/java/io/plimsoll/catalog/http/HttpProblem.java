package io.plimsoll.catalog.http;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.plimsoll.checkfile.yaml.LocatableException;
import io.plimsoll.core.input.InvalidInputException;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import org.jspecify.annotations.Nullable;

/** A request that cannot be met, with the status and the sentence to answer with. */
public final class HttpProblem extends LocatableException {
  private static final long serialVersionUID = 1;

  /** An RFC 9457 problem document. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Document(
      String type,
      String title,
      int status,
      String detail,
      @Nullable String field,
      @Nullable Integer line,
      @Nullable Long conflictingCheckId) {}

  private final transient Document document;

  private HttpProblem(
      int status,
      String detail,
      @Nullable String field,
      @Nullable Integer line,
      @Nullable Long otherCheck) {
    super(detail);
    Response.Status known = Response.Status.fromStatusCode(status);
    String title = known == null ? "Unprocessable Content" : known.getReasonPhrase();
    this.document = new Document("about:blank", title, status, detail, field, line, otherCheck);
  }

  public static HttpProblem of(int status, String detail) {
    return new HttpProblem(status, detail, null, null, null);
  }

  /** A fault of the whole body is a 400, and one of a field is a 422. */
  public static HttpProblem of(InvalidInputException invalid) {
    return invalid.field().isEmpty()
        ? of(400, invalid.getMessage())
        : new HttpProblem(422, invalid.getMessage(), invalid.field(), null, null);
  }

  public static HttpProblem notFound(String kind, long id) {
    return of(404, "There is no " + kind + " with the id " + id + ".");
  }

  public static HttpProblem conflict(String detail, long otherCheckId) {
    return new HttpProblem(409, detail, null, null, otherCheckId);
  }

  public static HttpProblem unavailable(String detail) {
    return of(503, detail + " Send the request again.");
  }

  @Override
  public @Nullable Integer line() {
    return document.line();
  }

  @Override
  public HttpProblem withSubject(String container) {
    Long other = document.conflictingCheckId();
    return other == null ? this : conflict(container + ": " + getMessage(), other);
  }

  @Override
  public HttpProblem atLine(int line) {
    return new HttpProblem(
        document.status(),
        document.detail(),
        document.field(),
        line,
        document.conflictingCheckId());
  }

  public Document document() {
    return document;
  }

  public Response toResponse() {
    Response.ResponseBuilder response =
        Response.status(document.status()).type("application/problem+json").entity(document);
    return switch (document.status()) {
      case 401 -> response.header(HttpHeaders.WWW_AUTHENTICATE, "Bearer").build();
      case 503 -> response.header(HttpHeaders.RETRY_AFTER, 1).build();
      case 429 -> response.header(HttpHeaders.RETRY_AFTER, 300).build();
      default -> response.build();
    };
  }
}
