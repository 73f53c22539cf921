package io.plimsoll.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.catalog.access.Caller;
import io.plimsoll.catalog.apply.plan.ApplyOptions;
import io.plimsoll.testing.TopologyDriver;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@OnBothDatabases
class QuietPeriodsTest extends CatalogFixture {
  private static final String CHRISTMAS =
      "quiet_periods: [{name: christmas, containers: ['%s'], from: 2026-12-24, to: 2026-12-26}]";

  @ParameterizedTest(name = "{0}: {1}")
  @CsvSource({
    "*, 1",
    "partner/*, 1",
    "partner/orders, 1",
    "p*/*d*s, 1",
    "partner/order, 0",
    "partner/*x, 0",
    "partner/orders*s, 0"
  })
  void aPeriodCoversAContainerThatIsRegisteredAfterIt(String pattern, int periods) {
    apply(CHRISTMAS.formatted(pattern));
    apply("containers: [{name: partner/orders}]");

    assertThat(lastMonitor().quietPeriods()).hasSize(periods);
  }

  @Test
  void aContainerHearsOfEachChangeAndOfNoRepeat() {
    apply("containers: [{name: partner/orders}]");

    assertThat(
            Stream.of("*", "*", "partner/other", "*")
                .map(
                    it ->
                        apply(CHRISTMAS.formatted(it)) + " " + lastMonitor().quietPeriods().size()))
        .containsExactly("created 1", "unchanged 1", "updated 0", "updated 1");
    assertThat(published(TopologyDriver.TOPICS.monitors())).hasSize(4);

    catalog.quietPeriods().delete(catalog.quietPeriods().all().get(0).id(), Caller.ADMIN);
    assertThat(lastMonitor().quietPeriods()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      'containers': '*'                                           | from
      'containers': '*', 'from': '2026-01-02', 'to': '2026-01-01' | to
      'containers': '*', 'holidays': 'Narnia'                     | holidays
      'containers': '*', 'holidays': 'JP', 'from': '2026-01-02'   | holidays
      'containers': 'partnre/*', 'holidays': 'JP'                 | containers
      'holidays': 'JP'                                            | containers
      """)
  void aBrokenPeriodNamesItsField(String fields, String field) {
    assertThat(
            refusal(
                    () ->
                        catalog
                            .quietPeriods()
                            .save(json("{'name': 'q', " + fields + "}"), Caller.ADMIN))
                .field())
        .isEqualTo(field);
  }

  private String apply(String yaml) {
    return catalog
        .apply()
        .apply(yaml.getBytes(UTF_8), ApplyOptions.PLAIN, Caller.ADMIN)
        .changes()
        .get(0)
        .action();
  }
}
