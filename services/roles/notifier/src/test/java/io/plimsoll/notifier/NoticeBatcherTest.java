package io.plimsoll.notifier;

import static io.plimsoll.testing.TopologyDriver.TOPICS;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.plimsoll.core.containers.ContainerMetadata;
import io.plimsoll.core.verdicts.Outcome;
import io.plimsoll.runtime.settings.Retention;
import io.plimsoll.testing.MockEndpoint;
import io.plimsoll.wire.messages.LineageEdges;
import io.plimsoll.wire.notifications.ContainerLabels;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NoticeBatcherTest extends NotifierFixture {

  @ParameterizedTest(name = "{0}: {1}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          'containers': 'shop/ord*'          | opened escalated resolved
          'containers': ['lake/*', 'shop/o'] | ""
          'tags': ['finance', 'sales']       | opened escalated resolved
          'tags': 'finance'                  | ""
          'severity': 'failed'               | escalated resolved
          'events': ['opened', 'escalated']  | opened escalated
          """)
  void aRouteTakesWhatItSelects(String selection, String expected) {
    route("'to': 'hook', " + selection);
    Stream.of(Outcome.WARNED, Outcome.FAILED, Outcome.PASSED).forEach(it -> judge(ORDERS, it));

    assertThat(String.join(" ", heard("event"))).isEqualTo(expected);
  }

  @Test
  void twoRoutesToOneDestinationSendANoticeOnceAfterTheShorterWait() {
    route("'to': 'hook', 'tags': 'sales'", "'to': 'hook', 'group_wait': '1h'");
    judge(ORDERS, Outcome.FAILED);
    assertThat(notices()).hasSize(1);

    driver.advance(Duration.ofHours(1));
    assertThat(notices()).hasSize(1);
  }

  @Test
  void anOutageOf200TablesIsOneMessageThatStartsWithItsCause() {
    route(
        "'to': 'hook', 'group_wait': '30s'",
        "'to': 'slack', 'group_wait': '30s'",
        "'to': 'teams', 'group_wait': '30s'");
    feeds("staged", "raw");
    for (int mart = 0; mart < 198; mart++) {
      feeds("mart" + mart, "staged");
      judge(shop("mart" + mart), Outcome.FAILED);
    }
    pass(20);
    judge(shop("staged"), Outcome.FAILED);
    judge(shop("raw"), Outcome.FAILED);
    pass(9);
    assertThat(deliveries()).isEmpty();

    assertThat(heard("container")).hasSize(200).startsWith("raw", "staged", "mart0");
    assertThat(hook.calls()).hasSize(1);
    for (MockEndpoint chat : List.of(slack, teams)) {
      assertThat(chat.accepted())
          .singleElement()
          .extracting(JsonNode::toString)
          .asString()
          .contains(
              "200 failed in 200 containers, starting with shop/raw",
              "Likely cause upstream: shop/raw",
              "Also failing upstream: shop/staged, shop/raw",
              "Downstream: shop/staged, shop/mart0, shop/mart1, shop/mart10, shop/mart100 and 194 more",
              "And 180 more, of 200 in all");
    }
  }

  @Test
  void aNoticeNamesWhatStillFailsUpstreamEvenThroughACycleOrOffItsRoute() {
    route("'to': 'hook', 'containers': 'shop/orders'");
    feeds("retired", "orders");
    clock.advance(Retention.DEFAULT.verdicts());
    feeds("orders", "dropped");
    feeds("orders", "healthy", "mended");
    feeds("healthy", "raw", "orders");
    Stream.of("dropped", "mended", "raw").forEach(it -> judge(shop(it), Outcome.FAILED));
    judge(shop("mended"), Outcome.PASSED);
    judge(ORDERS, Outcome.FAILED);

    JsonNode notice = notices().get(0);
    assertThat(notice.path("upstream_cause").asText()).isEqualTo("shop/raw");
    assertThat(notice.path("failing_upstream"))
        .hasToString("{\"total\":1,\"nearest\":[\"shop/raw\"]}");
    assertThat(notice.path("downstream"))
        .hasToString("{\"total\":1,\"nearest\":[\"shop/healthy\"]}");
  }

  @Test
  void aCorrectionOfNamesReplacesTheEdgesAsWrittenInEitherOrderUnlessTheJobHasRunSince() {
    route("'to': 'hook', 'containers': 'shop/orders'");
    feeds("ORDERS", "RAW");
    correct("ORDERS", clock.instant(), "orders", "raw");
    correct("REPORT", clock.instant(), "report", "orders");
    feeds("REPORT", "orders");
    feeds("export", "ORDERS");
    Instant earlierRun = clock.instant();
    clock.advance(Duration.ofSeconds(1));
    feeds("export", "other");
    correct("export", earlierRun, "export", "orders");
    feeds("deleted");
    correct("DELETED", earlierRun, "deleted", "orders");

    judge(shop("raw"), Outcome.FAILED);
    judge(ORDERS, Outcome.FAILED);

    JsonNode notice = notices().get(0);
    assertThat(notice.path("upstream_cause").asText()).isEqualTo("shop/raw");
    assertThat(notice.path("downstream"))
        .hasToString("{\"total\":1,\"nearest\":[\"shop/report\"]}");
  }

  private void correct(String written, Instant seenAt, String output, String input) {
    driver.send(
        TOPICS.lineageEdges(),
        new LineageEdges(shop(output), "job", List.of(shop(input)), seenAt, shop(written)));
  }

  @Test
  void goodNewsComesLast() {
    judge(shop("mended"), Outcome.FAILED);
    route("'to': 'hook'");
    judge(shop("mended"), Outcome.PASSED);
    judge(ORDERS, Outcome.FAILED);

    assertThat(heard("event")).containsExactly("opened", "resolved");
  }

  @Test
  void aGroupTooLargeForOneMessageBecomesSeveralAndLosesNothing() {
    route("'to': 'hook'");
    for (int table = 0; table < 130; table++) {
      judge(
          shop(table + "x".repeat(1_000)),
          check(1, "rows"),
          finding(Outcome.FAILED, "\uD83D\uDCC9".repeat(2_000)),
          false);
    }

    assertThat(heard("container")).hasSize(130).doesNotHaveDuplicates();
    assertThat(hook.accepted()).hasSize(2);
  }

  @Test
  void aRouteSelectsByTheOwnersAndTagsOfTheContainer() {
    route("'to': 'hook', 'owners': 'ADA', 'tags': 'gold'");
    Map.of(
            "both",
            List.of("ada", "gold"),
            "owned",
            List.of("ada", "tin"),
            "tagged",
            List.of("bo", "gold"))
        .forEach(
            (table, has) -> {
              driver.send(
                  TOPICS.labels(),
                  ContainerLabels.of(
                      shop(table),
                      7,
                      Map.of(),
                      new ContainerMetadata(null, has.subList(0, 1), has.subList(1, 2))));
              judge(shop(table), Outcome.FAILED);
            });

    assertThat(heard("container")).containsExactly("both");
  }
}
