package io.plimsoll.acceptance.cluster;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What became of one container's loads, as lines that can be compared. The {@link
 * ExpectedVerdicts}, Kafka and the catalog each give one.
 *
 * @param anomalies numbered in the order in which they opened, so that no id need be foreseen
 */
record ContainerOutcome(List<String> verdicts, List<String> days, List<String> anomalies) {
  static String verdict(String loadId, boolean failed, Object observed, BigDecimal baseline) {
    return "%s %s with %s rows, against %s"
        .formatted(
            loadId,
            failed ? "failed" : "passed",
            observed,
            baseline == null ? "no history" : baseline.setScale(6, RoundingMode.HALF_UP));
  }

  static String day(Object day, Object sum, Object count) {
    return "%s has a sum of %s over %s counts".formatted(day, sum, count);
  }

  static String anomaly(int number, boolean open, long occurrences, long version) {
    return "anomaly %d is %s after %d occurrences, at version %d"
        .formatted(number, open ? "open" : "resolved", occurrences, version);
  }

  /** Where another account first parts from this one, in each of its lists. */
  Stream<String> differences(String whose, ContainerOutcome found) {
    return Stream.of(
            difference(whose + ", verdicts", verdicts, found.verdicts),
            difference(whose + ", days", days, found.days),
            difference(whose + ", anomalies", anomalies, found.anomalies))
        .flatMap(Optional::stream);
  }

  static Optional<String> difference(String where, List<String> expected, List<String> found) {
    int at = Arrays.mismatch(expected.toArray(), found.toArray());
    return at < 0
        ? Optional.empty()
        : Optional.of(
            "%s: expected %d and found %d. Expected '%s' and found '%s'."
                .formatted(
                    where, expected.size(), found.size(), lineOf(expected, at), lineOf(found, at)));
  }

  private static String lineOf(List<String> lines, int index) {
    return index < lines.size() ? lines.get(index) : "nothing";
  }
}
