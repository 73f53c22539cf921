package io.plimsoll.acceptance.cluster;

import static io.plimsoll.acceptance.fixture.Waiting.waitFor;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.ContainerApi;
import io.plimsoll.acceptance.fixture.Json;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Compares a run with the {@link ExpectedVerdicts}: every load has exactly one verdict, in order
 * and against the right history; every day's sum and count is exact; no step of an anomaly, and no
 * notice, is lost or doubled.
 */
record RunChecker(Deployment deployment, PublishedRecords ledger, List<SeededContainer> sources) {
  /** Every load must have been reported, and each container's last must have its verdict. */
  List<String> differencesOnKafka() {
    ledger.catchUp();
    return Stream.concat(
            sources.stream()
                .flatMap(
                    it ->
                        modelOf(it)
                            .onKafka()
                            .differences(it.fullName() + " on Kafka", ledger.account(it))),
            ledger.deadLetters().stream().map(it -> "A dead letter from " + it))
        .toList();
  }

  /** The catalog and the notifier follow Kafka, so they are given time to agree. */
  void assertAllAgree() {
    assertThat(differencesOnKafka()).isEmpty();
    for (SeededContainer source : sources) {
      ExpectedVerdicts model = modelOf(source);
      ContainerApi container = deployment.api().find(source.datastore, source.name).orElseThrow();
      waitFor("the catalog to have the last verdict of " + source.name)
          .atMost(FaultRun.BACKLOG)
          .pollInterval(Duration.ofMillis(200))
          .until(
              () ->
                  deployment
                      .api()
                      .get(container.route() + "/verdicts?size=1")
                      .ok()
                      .each("items", "load_id")
                      .contains(source.last().id()));
      waitFor("the catalog to agree")
          .pollInterval(Duration.ofSeconds(1))
          .untilAsserted(
              () ->
                  assertThat(
                          model
                              .inCatalog()
                              .differences(
                                  source.fullName() + " in the catalog",
                                  inCatalog(source, container)))
                      .isEmpty());
    }
    waitFor("every notice")
        .pollInterval(Duration.ofSeconds(1))
        .untilAsserted(() -> assertThat(differencesInNotices()).isEmpty());
  }

  private ExpectedVerdicts modelOf(SeededContainer source) {
    return new ExpectedVerdicts(
        source,
        load -> ledger.judged(load).map(PublishedRecords.Judged::readAt).orElse(Instant.EPOCH));
  }

  private ContainerOutcome inCatalog(SeededContainer source, ContainerApi container) {
    List<String> verdicts =
        container.verdicts().stream().map(RunChecker::lineOf).collect(toCollection(ArrayList::new));
    Collections.reverse(verdicts);
    return new ContainerOutcome(
        verdicts,
        deployment.api().items(container.route() + "/history").stream()
            .map(it -> ContainerOutcome.day(it.text("date"), it.text("sum"), it.text("count")))
            .sorted()
            .toList(),
        container.anomalies().stream()
            .sorted(comparing(it -> ledger.numberOf(source, it.number("id"))))
            .map(
                it ->
                    ContainerOutcome.anomaly(
                        ledger.numberOf(source, it.number("id")),
                        it.text("status").equals("Active"),
                        it.number("occurrences"),
                        it.number("version")))
            .toList());
  }

  private static String lineOf(Json verdict) {
    String baseline = verdict.text("results.1.baseline");
    return ContainerOutcome.verdict(
        verdict.text("load_id"),
        verdict.text("outcome").equals("failed"),
        verdict.text("results.0.observed"),
        baseline == null ? null : new BigDecimal(baseline));
  }

  /** A message may come twice, but only unchanged: so a notice is in one distinct message. */
  private List<String> differencesInNotices() {
    Map<String, List<Json>> byContainer =
        deployment.pager.accepted().stream()
            .distinct()
            .flatMap(it -> new Json(it).list("data.notices").stream())
            .collect(groupingBy(it -> it.text("container")));
    return sources.stream()
        .flatMap(
            source ->
                ContainerOutcome.difference(
                    source.fullName() + ", notices",
                    modelOf(source).notices(),
                    byContainer.getOrDefault(source.name, List.of()).stream()
                        .map(
                            it ->
                                ledger.numberOf(source, it.number("anomaly_id"))
                                    + " "
                                    + it.text("event"))
                        .sorted()
                        .toList())
                    .stream())
        .toList();
  }
}
