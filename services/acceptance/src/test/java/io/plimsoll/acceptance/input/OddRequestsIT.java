package io.plimsoll.acceptance.input;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Api;
import io.plimsoll.acceptance.fixture.Json;
import io.plimsoll.acceptance.fixture.Shared;
import io.plimsoll.acceptance.fixture.Unchecked;
import io.plimsoll.acceptance.fixture.Waiting;
import io.plimsoll.schemas.PublicTopic;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Seeded damage to what only a running server decodes: the registry's schemas, and headers. */
class OddRequestsIT {
  private static final List<String> PIECES =
      List.of(
          "",
          "\"",
          "\\",
          ";",
          "=",
          ",",
          "%",
          "%zz",
          " ",
          "$Version=x",
          "[",
          "{",
          "null",
          "-1",
          "9".repeat(30));

  private final Random random = new Random(8);

  @Test
  void aDamagedOrDeeplyNestedSchemaIsFoundOrRefused() {
    Api api = Shared.server().api().withToken("");
    String valid = PublicTopic.LOADS.schema().toString();
    Stream<String> nested =
        Stream.of(990, 2_000)
            .map(
                depth ->
                    "{\"type\":\"array\",\"items\":".repeat(depth) + "\"int\"" + "}".repeat(depth));

    assertThat(Stream.concat(nested, Stream.generate(() -> damaged(valid)).limit(150)))
        .map(
            it ->
                api.post(
                        "/registry/subjects/plimsoll.loads-value", Json.of("{}").with("schema", it))
                    .status())
        .isSubsetOf(200, 404, 422)
        .contains(404, 422);
  }

  @ParameterizedTest
  @CsvSource({
    "Authorization, Bearer plimsoll_abc, /api/containers",
    "Cookie, plimsoll_session=abc; other=1, /api/containers",
    "Cookie, plimsoll_notice=a%20b; plimsoll_session=abc, /sign-in",
    "Accept, text/html;q=0.9, /sign-in"
  })
  void aDamagedHeaderIsNoFailureOfTheServer(String name, String valid, String path) {
    HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    for (int run = 0; run < 60; run++) {
      String value = damaged(valid);
      HttpRequest request =
          HttpRequest.newBuilder(URI.create(Shared.server().url() + path))
              .timeout(Waiting.LIMIT)
              .header(name, value)
              .build();

      assertThat(
              Unchecked.get(() -> client.send(request, HttpResponse.BodyHandlers.discarding()))
                  .statusCode())
          .as(value)
          .isLessThan(500);
    }
  }

  private String damaged(String valid) {
    int at = random.nextInt(valid.length());
    return valid.substring(0, at)
        + PIECES.get(random.nextInt(PIECES.size()))
        + valid.substring(at + random.nextInt(2));
  }
}
