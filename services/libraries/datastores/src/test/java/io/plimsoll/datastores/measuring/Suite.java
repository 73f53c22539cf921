package io.plimsoll.datastores.measuring;

import static java.time.ZoneOffset.UTC;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.checks.Assertion;
import io.plimsoll.core.checks.Comparison;
import io.plimsoll.core.checks.Range;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.history.GroupValue;
import io.plimsoll.core.history.History;
import io.plimsoll.core.history.MemoryHistory;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.history.Trigger;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Measurement;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.ReadingRequest;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.core.scans.SeriesRequest;
import io.plimsoll.core.verdicts.Evaluation;
import io.plimsoll.core.verdicts.Finding;
import io.plimsoll.datastores.Cancellation;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.function.ThrowingConsumer;

/** What the suites share: short ways to ask an engine something, and to read its answer. */
public abstract class Suite {

  private static final History NO_HISTORY = new MemoryHistory();

  protected abstract Engine engine();

  protected ReadTarget fill(String columns, String rows) throws Exception {
    return engine().fill(Table.of(columns, rows));
  }

  /** Reads "sum n", or "unmatched_count note: a;b" with its arguments. */
  protected static Series series(String text) {
    String[] halves = text.split(": ", 2);
    List<String> words = List.of(halves[0].split(" "));
    return Series.of(
            Metric.valueOf(words.get(0).toUpperCase(Locale.ROOT)),
            words.stream().skip(1).toArray(String[]::new))
        .given(halves.length == 1 ? List.of() : List.of(halves[1].split(";")));
  }

  /** Reads "1..5", "..5" or "1..". */
  protected static Range range(String text) {
    String[] ends = text.split("[.][.]", -1);
    return new Range(
        ends[0].isEmpty() ? null : new BigDecimal(ends[0]),
        ends[1].isEmpty() ? null : new BigDecimal(ends[1]));
  }

  protected Reading read(ReadTarget target, Series... series) {
    return read(target, ReadingRequest.of(List.of(series)));
  }

  protected Reading read(ReadTarget target, ReadingRequest readingRequest) {
    Reading reading =
        engine().ask(datastore -> datastore.read(target, readingRequest, new Cancellation()));
    assertThat(reading.error()).isNull();
    assertThat(reading.values().size() + reading.gaps().size())
        .isEqualTo(readingRequest.seriesRequests().size());
    return reading;
  }

  protected Reading vet(ReadTarget target, Series... series) {
    ReadingRequest readingRequest = ReadingRequest.of(List.of(series));
    Reading reading =
        engine()
            .ask(datastore -> datastore.validateSeries(target, readingRequest, new Cancellation()));
    assertThat(reading.error()).isNull();
    assertThat(reading.values()).isEmpty();
    return reading;
  }

  protected MeasuredValue measure(ReadTarget target, SeriesRequest seriesRequest) {
    Reading reading = read(target, new ReadingRequest(List.of(seriesRequest), null));
    assertThat(reading.gaps()).isEmpty();
    return reading.values().get(0);
  }

  /** Measures, and judges as a check with these limits would. */
  protected Finding judge(ReadTarget target, Series series, Range limits) {
    Reading reading =
        read(
            target,
            new ReadingRequest(List.of(new SeriesRequest(series, List.of(limits), false)), null));
    Scan scan = new Scan(new ContainerName("warehouse", "t"), Trigger.LOAD, "run", 1, null);
    return Evaluation.judge(
        new Assertion(series, Comparison.VALUE, List.of(), null, limits),
        Measurement.of(
            scan, LocalDate.ofInstant(reading.takenAt(), UTC), reading, BusinessCalendar.PLAIN),
        NO_HISTORY);
  }

  /** The exact value, such as 10/3, or the gap's kind, field and reason. */
  protected static String answer(Reading reading, Series series) {
    return reading
        .valueOf(series)
        .map(value -> value.value().exactly())
        .or(
            () ->
                reading
                    .gapOf(series)
                    .map(gap -> gap.kind() + " " + gap.field() + " " + gap.reason()))
        .orElse("nothing");
  }

  protected List<String> answers(ReadTarget target, Series... series) {
    Reading reading = read(target, series);
    return Stream.of(series).map(each -> answer(reading, each)).toList();
  }

  protected static String shown(List<GroupValue> parts) {
    return parts.stream()
        .map(part -> part.key() + "=" + part.value().exactly())
        .collect(joining(";"));
  }

  /** A test for each case whose values, with semicolons between, the engine can hold. */
  protected Stream<DynamicTest> eachHeld(Stream<String> cases, ThrowingConsumer<String> test) {
    return DynamicTest.stream(
        cases.filter(values -> Stream.of(values.split(";")).allMatch(engine()::holds)),
        values -> values,
        test);
  }
}
