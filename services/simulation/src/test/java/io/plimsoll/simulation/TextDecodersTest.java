package io.plimsoll.simulation;

import static io.plimsoll.simulation.MutatedInputs.assertReadOrRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.ZoneOffset.UTC;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.client.command.TimeoutOption;
import io.plimsoll.client.history.HistoryFile;
import io.plimsoll.client.history.SeriesFile;
import io.plimsoll.console.forms.FormValues;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.ContainerPatterns;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.input.BusinessDates;
import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.Durations;
import io.plimsoll.core.input.Times;
import io.plimsoll.core.input.UnquotedScalar;
import io.plimsoll.core.input.UserSql;
import io.plimsoll.core.notices.DeliveryStatus;
import io.plimsoll.core.notices.Message;
import io.plimsoll.notifier.formats.ConsoleLinks;
import io.plimsoll.notifier.transports.DeliveryAttempt;
import io.plimsoll.notifier.transports.DeliveryExecutor;
import io.plimsoll.runtime.schedules.Schedule;
import io.plimsoll.runtime.settings.Destination;
import io.plimsoll.testing.MockEndpoint;
import io.plimsoll.testing.TestClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Whatever the text, each reader of a single value, and of CSV, gives a value or says why not. */
class TextDecodersTest {
  private static final Instant NOW = Instant.parse("2026-03-04T06:00:00Z");

  @Property(seed = "1", tries = 1_000)
  void aNumberIsWithinItsLimitsOrRefused(@ForAll("numbers") String text) {
    DocumentValue value = new DocumentValue("n", new UnquotedScalar(text));
    assertReadOrRefused(() -> assertThat(value.decimal().toPlainString()).hasSizeLessThan(400));
    assertReadOrRefused(value::whole);
  }

  @Provide
  Arbitrary<String> numbers() {
    return MutatedInputs.ofText("12", "-0.5", "1.25e10");
  }

  @Property(seed = "2", tries = 1_000)
  void aTimeADateOrAZoneIsReadOrRefused(@ForAll("times") String text) {
    DocumentValue value = new DocumentValue("t", text);
    assertReadOrRefused(() -> Times.past("t", value.time(), NOW));
    assertReadOrRefused(() -> Times.businessDate("t", value.date(), NOW));
    assertReadOrRefused(value::zone);
  }

  @Provide
  Arbitrary<String> times() {
    return MutatedInputs.ofText("2026-03-04T05:00:00.5+01:00", "2026-03-04", "Asia/Tokyo");
  }

  @Property(seed = "3", tries = 1_000)
  void aDurationIsPositiveOrRefused(@ForAll("durations") String text) {
    DocumentValue value = new DocumentValue("d", new UnquotedScalar(text));
    assertReadOrRefused(() -> assertThat(Durations.parse(value)).isPositive());
    assertReadOrRefused(() -> assertThat(Durations.days(value)).isPositive());
    assertReadOrRefused(() -> TimeoutOption.parse(text));
  }

  @Provide
  Arbitrary<String> durations() {
    return MutatedInputs.ofText("1 d 12 h", "90d", "4 w", "PT1.5S", "1500");
  }

  @Property(seed = "4", tries = 1_000)
  void aCronThatIsAcceptedHasANextRun(@ForAll("crons") String text) {
    assertReadOrRefused(
        () ->
            assertThat(Schedule.parse("cron", text, ZoneId.of("America/Santiago")).nextAfter(NOW))
                .isAfter(NOW));
  }

  @Provide
  Arbitrary<String> crons() {
    return MutatedInputs.ofText(
        "15 7 * * *", "*/5 0-23/2 1,31 JAN-MAR MON", "0 0 29 2 *", "30 4 30 4 7");
  }

  @Property(seed = "5", tries = 1_000)
  void aFilterThatIsAcceptedCanBeGivenItsDate(@ForAll("filters") String text) {
    assertReadOrRefused(
        () -> BusinessDates.fill(UserSql.condition("filter", text), LocalDate.EPOCH));
  }

  @Provide
  Arbitrary<String> filters() {
    return MutatedInputs.ofText("day = '${business_date - 1 : yyyy/MM/dd}'", "${ business_date }");
  }

  @Property(seed = "6", tries = 500)
  void aPatternCoversWhatItsRegularExpressionWould(@ForAll("patterns") String pattern) {
    ContainerName name = new ContainerName("shop", "sales/orders");
    String regex = Stream.of(pattern.split("\\*+", -1)).map(Pattern::quote).collect(joining(".*"));

    assertThat(new ContainerPatterns(List.of(pattern)).covers(name))
        .isEqualTo(name.toString().matches(regex));
  }

  @Provide
  Arbitrary<String> patterns() {
    return MutatedInputs.ofText("shop/*", "*/sales/*orders", "shop/sales/orders", "*s*s*");
  }

  @Property(seed = "7", tries = 500)
  void aFormIsReadOrRefused(@ForAll("forms") String text) {
    assertReadOrRefused(() -> FormValues.of(text.getBytes(UTF_8)).query());
  }

  @Provide
  Arbitrary<String> forms() {
    return MutatedInputs.ofText("name=a%20b&id=1&id=2&note=%C3%A9+x");
  }

  @Property(seed = "8", tries = 1_000)
  void aHistoryFileIsReadOrRefused(@ForAll("sheets") String text) throws IOException {
    Path file = Files.write(Files.createTempFile("history", ".csv"), text.getBytes(UTF_8));
    LocalDate today = LocalDate.ofInstant(NOW, UTC);
    try {
      assertReadOrRefused(() -> HistoryFile.read(file, null, today));
      assertReadOrRefused(() -> SeriesFile.read(file, Metric.ROW_COUNT, null, today));
      assertReadOrRefused(() -> SeriesFile.read(file, Metric.NULL_RATIO, null, today));
    } finally {
      Files.delete(file);
    }
  }

  @Provide
  Arbitrary<String> sheets() {
    return MutatedInputs.ofText(
        "date,value\n2026-03-01,\"1,200\"\n2026-03-02 06:00:00+01,1.3e3\n",
        "Date;Value;Series\n13/02/2026;0,5;a\n14/02/2026;25 %;b\n",
        "| date | rows_added |\n|---|---|\n| 1 Mar 2026 | (5) |\n| March 2, 2026 | 7 |\n",
        "date\tvalue\n20260301\t1\n46082\t2\n1772323200\t3\n");
  }

  @Property(seed = "9", tries = 60)
  void noRetryAfterLosesAMessageOrPausesItForOverADay(@ForAll("pauses") String header) {
    try (MockEndpoint slack =
        new MockEndpoint(
            call -> new MockEndpoint.Response(429, "", Map.of("Retry-After", header)))) {
      DeliveryAttempt receipt =
          DeliveryExecutor.of(
                  Map.of("chat", new Destination.Slack(slack.url())),
                  new ConsoleLinks(null),
                  Runnable::run,
                  new TestClock(NOW.toString()))
              .send("chat", new Message(1, NOW, List.of()))
              .join();

      assertThat(receipt.status()).isEqualTo(DeliveryStatus.RETRYING);
      assertThat(receipt.code()).isEqualTo(429);
      assertThat(receipt.retryAfter()).isLessThanOrEqualTo(Duration.ofDays(1));
    }
  }

  @Provide
  Arbitrary<String> pauses() {
    return MutatedInputs.ofText("120", "Wed, 4 Mar 2026 07:28:00 GMT")
        .filter(it -> it.matches("[ -~]*"));
  }
}
