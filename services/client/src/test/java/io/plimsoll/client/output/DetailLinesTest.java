package io.plimsoll.client.output;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.client.json.JsonObject;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DetailLinesTest {
  @Test
  void onlyWhatTheMessageDoesNotSayIsListed() {
    List<JsonObject> details =
        Stream.of("has no rows for GB.", "has NULLs in tax.")
            .map(it -> JsonObject.empty().with("clause", it))
            .toList();
    JsonObject finding =
        JsonObject.empty().with("message", "orders has no rows for GB; the rest is as usual.");

    assertThat(DetailLines.of("orders", finding)).isEmpty();
    assertThat(DetailLines.of("orders", finding.with("details", details)))
        .containsExactly("- orders has NULLs in tax.");
  }
}
