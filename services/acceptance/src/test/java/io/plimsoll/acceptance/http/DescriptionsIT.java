package io.plimsoll.acceptance.http;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Api;
import io.plimsoll.acceptance.fixture.ContainerApi;
import io.plimsoll.acceptance.fixture.Json;
import io.plimsoll.acceptance.fixture.Repository;
import io.plimsoll.acceptance.fixture.Shared;
import io.plimsoll.schemas.PublicTopic;
import io.plimsoll.testing.MockEndpoint;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.avro.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DescriptionsIT {
  private final Api api = Shared.server().api();

  @ParameterizedTest
  @EnumSource(PublicTopic.class)
  void asyncApiDescribesEachPublicTopicWithItsWholeSchema(PublicTopic topic) {
    Json channel = api.get("/api/asyncapi").ok().at("channels." + topic.topicName(""));
    Json schema = channel.at("messages." + topic.schema().getName() + ".payload.schema");

    assertThat(channel.text("address")).isEqualTo(topic.topicName());
    assertThat(new Schema.Parser().parse(schema.toString())).isEqualTo(topic.schema());
  }

  @Test
  void prometheusGetsEveryMetricThatTheManualListsAndNoContainersName() throws IOException {
    ContainerApi orders = api.pushContainer();
    orders.addCheck("{comparison: 'Absolute Value', min: 1}");
    orders.load(1, 0);
    Set<String> listed =
        Pattern.compile("(?m)^\\| `(plimsoll_\\w+?)(_total)?`")
            .matcher(Files.readString(Repository.ROOT.resolve("docs/operations/metrics.md")))
            .results()
            .map(it -> it.group(1))
            .collect(toSet());

    String scrape = api.withToken("").get("/q/metrics").body();

    assertThat(
            Pattern.compile("(?m)^# TYPE (plimsoll_\\w+)")
                .matcher(scrape)
                .results()
                .map(it -> it.group(1))
                .filter(it -> !it.endsWith("_max")))
        .containsExactlyInAnyOrderElementsOf(listed);
    assertThat(scrape)
        .containsPattern("plimsoll_verdicts_total\\{outcome=\"failed\",?} [1-9]")
        .containsPattern("plimsoll_anomalies_open \\d")
        .doesNotContain(orders.name(), MockEndpoint.SECRET_PATH);
    assertThat(Shared.server().roles())
        .allSatisfy(
            role ->
                assertThat(scrape)
                    .containsPattern("plimsoll_role_ready\\{role=\"" + role + "\",?} 1"));
  }
}
