package io.plimsoll.client.http;

import io.plimsoll.client.http.RequestAttempt.Answered;
import io.plimsoll.client.http.RequestAttempt.Cause;
import io.plimsoll.client.http.RequestAttempt.Failed;
import io.plimsoll.client.json.JsonObject;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.Optional;

/** What a response means, whether it came from Plimsoll, a proxy or some other program. */
final class ResponseDecoder {
  private ResponseDecoder() {}

  static RequestAttempt interpret(URI server, boolean sentToken, int status, byte[] body) {
    // The JDK withholds the body of a 401 to a streamed request, and only the client knows the fix.
    if (status == HttpURLConnection.HTTP_UNAUTHORIZED) {
      return new Failed(
          Cause.REFUSED,
          "The server at "
              + server
              + (sentToken
                  ? " refused the token. Set PLIMSOLL_TOKEN to a valid one."
                  : " needs a token. Set PLIMSOLL_TOKEN."));
    }
    if (status / 100 == 3) {
      return new Failed(
          Cause.REFUSED,
          "The server at %s answered with a redirect (%s). Set PLIMSOLL_URL to the final address."
              .formatted(server, status));
    }
    Optional<JsonObject> document = JsonObject.parse(body);
    if (status / 100 == 2 && document.isPresent()) {
      return new Answered(new ApiResponse(status, document.get()));
    }
    Cause cause =
        switch (status) {
          case HttpURLConnection.HTTP_UNAVAILABLE -> Cause.UNAVAILABLE;
          case HttpURLConnection.HTTP_BAD_GATEWAY, HttpURLConnection.HTTP_GATEWAY_TIMEOUT ->
              Cause.LOST;
          default -> Cause.REFUSED;
        };
    JsonObject problem = document.orElse(JsonObject.empty());
    if (problem.text("detail").isBlank()) {
      return new Failed(
          cause,
          "The server at %s answered with status %s%s"
              .formatted(
                  server,
                  status,
                  status >= 500 ? "." : ", but not as Plimsoll does. Check PLIMSOLL_URL."));
    }
    String line = problem.text("line");
    return new Failed(
        cause,
        new ServerException(
            problem.text("detail"), line.matches("\\d{1,9}") ? Integer.parseInt(line) : 0));
  }
}
