package io.plimsoll.core.verdicts;

import io.plimsoll.core.containers.ExpectedLoads;
import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.history.Trigger;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Measurement;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** Says in one plain sentence whether a load came, or whether its rows did. */
final class LoadSentences {
  private LoadSentences() {}

  static String ofLateness(String container, MeasuredValue lateness, Measurement measurement) {
    long millis = lateness.decimal().longValue();
    if (millis == 0) {
      return measurement.scan().trigger() == Trigger.LOAD
          ? "A load of " + container + " has arrived."
          : "No load of " + container + " is overdue.";
    }
    String cron = ExpectedLoads.of(lateness.series()).cron();
    Instant dueAt =
        measurement.reading().takenAt().minusMillis(millis - 1).truncatedTo(ChronoUnit.MINUTES);
    return "A load of %s was expected by %s, going by %s, and has not arrived."
        .formatted(
            container,
            dueAt.atZone(measurement.businessCalendar().zone()).toOffsetDateTime(),
            cron == null ? "its rhythm in earlier weeks" : "the cron " + Text.quoted(cron));
  }

  static String ofUnaccounted(String container, Ratio written, LimitComparison limitComparison) {
    Ratio growth = written.minus(limitComparison.observed());
    return "The pipeline said %s rows, and %s %s by %s: %s are unaccounted for; expected %s."
        .formatted(
            NumberFormatter.PLAIN.of(written),
            container,
            growth.signum() < 0 ? "shrank" : "grew",
            NumberFormatter.PLAIN.of(growth.signum() < 0 ? Ratio.ZERO.minus(growth) : growth),
            NumberFormatter.PLAIN.of(limitComparison.observed()),
            NumberFormatter.PLAIN.range(limitComparison.limits()));
  }
}
