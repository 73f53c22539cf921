package io.plimsoll.client;

import static io.plimsoll.client.FakeServer.ok;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.client.json.JsonObject;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OutputTest extends CommandFixture {
  @BeforeEach
  void answerWithAVerdict() {
    server.on(
        "POST /api/loads",
        ok(
            """
            {"load_id": "run-81", "datastore": "partner", "container": "orders", "outcome": "failed",
             "blocked": true, "error": null, "row_count": 1300, "novel": [1.10, 1E+400],
             "results": [
               {"check": "daily-growth", "blocking": true, "outcome": "failed", "value": -80,
                "observed": 12345678901234567890.123456789012345678901, "message": "It shrank, by 80."},
               {"check": "-1", "blocking": false, "outcome": "not_asserted",
                "message": "=1+1 \\u001b[2J\\u202eé\\nnext"}]}
            """));
  }

  @Test
  void aTableShowsEachCheckWithoutControlCharacters() {
    run("load partner/orders --wait");

    assertThat(out.text())
        .isEqualTo(
            """
            partner/orders: failed, BLOCKED (load run-81, 1,300 rows)
              failed        daily-growth (blocking)  It shrank, by 80.
              not_asserted  -1                       =1+1 [2Jé next
            """);
  }

  @Test
  void jsonKeepsEveryDigitAndEveryField() {
    run("load partner/orders --wait --output json");

    assertThat(JsonObject.parse(out.text().getBytes(UTF_8)).orElseThrow().toString())
        .contains(":12345678901234567890.123456789012345678901,")
        .contains(json("`novel`:[1.10,1E+400]"))
        .contains(json("`error`:null"));
  }

  @Test
  void csvKeepsTextAsTextAndNumbersAsNumbers() {
    run("load partner/orders --wait --output CSV");

    assertThat(out.text())
        .startsWith("datastore,container,load_id,business_date,row_count,verdict,blocked,error,")
        .contains(",12345678901234567890.123456789012345678901,,-80,,,\"It shrank, by 80.\"\n")
        .contains(",'-1,not_asserted,")
        .contains(",\"'=1+1 ");
  }
}
