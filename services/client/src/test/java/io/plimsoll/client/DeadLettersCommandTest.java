package io.plimsoll.client;

import static io.plimsoll.client.FakeServer.ok;
import static io.plimsoll.client.FakeServer.page;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeadLettersCommandTest extends CommandFixture {
  @Test
  void allAreChosenFirstAndSentOldestFirstAndARefusalFailsTheCommand() {
    server.on("GET /api/dead-letters", page(2, "{`id`:9}", "{`id`:4}"));
    server.on(
        "POST /api/dead-letters/resend",
        ok(
            "{`items`:[{`id`:4,`outcome`:`resent`},{`id`:9,`outcome`:`refused`,`why`:`It was cut.`}]}"));

    assertThat(run("dead-letters resend --all -o csv")).isEqualTo(2);

    assertThat(server.received())
        .map(FakeServer.Received::body)
        .containsExactly("", json("{`ids`:[4,9]}"));
    assertThat(out.text().lines())
        .containsExactly("id,topic,outcome,why", "4,,resent,", "9,,refused,It was cut.");
    assertThat(err.text().lines()).containsExactly("Resent 1 of 2.");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"resend", "resend 4 --all", "resend 4 --topic a", "--topic a resend --all"})
  void nothingIsSentUnlessItIsClearWhat(String arguments) {
    assertThat(run("dead-letters " + arguments)).isEqualTo(2);
    assertThat(server.received()).isEmpty();
  }
}
