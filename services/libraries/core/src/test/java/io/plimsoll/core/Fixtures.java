package io.plimsoll.core;

import io.plimsoll.core.checks.Assertion;
import io.plimsoll.core.checks.Range;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.history.GroupValue;
import io.plimsoll.core.history.History;
import io.plimsoll.core.history.MemoryHistory;
import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.history.ReadingTime;
import io.plimsoll.core.history.Sample;
import io.plimsoll.core.history.Trigger;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.UnquotedScalar;
import io.plimsoll.core.learning.training.LocalForecaster;
import io.plimsoll.core.rules.Rule;
import io.plimsoll.core.rules.RuleType;
import io.plimsoll.core.scans.Breakdown;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Measurement;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.core.scans.ValueSource;
import io.plimsoll.core.verdicts.Evaluation;
import io.plimsoll.core.verdicts.Finding;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Short ways to say what a test is about. */
public final class Fixtures {
  public static final ContainerName ORDERS = new ContainerName("warehouse", "public.orders");
  public static final Instant NOW = Instant.parse("2026-03-04T06:00:00Z");
  public static final LocalDate TODAY = LocalDate.parse("2026-03-04");

  private Fixtures() {}

  /** Reads "a=1, b=x y, c.d=2, e=[x y]" as YAML would give it. */
  public static Map<String, Object> entries(String text) {
    Map<String, Object> entries = new HashMap<>();
    Stream.of(text.split(",", -1))
        .filter(it -> !it.isBlank())
        .map(it -> it.split("=", 2))
        .forEach(pair -> put(entries, pair[0].strip(), pair[1].strip()));
    return entries;
  }

  @SuppressWarnings("unchecked")
  private static void put(Map<String, Object> entries, String path, String text) {
    String[] steps = path.split("[.]", 2);
    if (steps.length == 2) {
      put(
          (Map<String, Object>) entries.computeIfAbsent(steps[0], it -> new HashMap<>()),
          steps[1],
          text);
    } else if (text.startsWith("[")) {
      entries.put(
          path,
          Stream.of(text.substring(1, text.length() - 1).split(" ", -1))
              .map(UnquotedScalar::new)
              .toList());
    } else {
      entries.put(path, new UnquotedScalar(text));
    }
  }

  /** A check's {@code fields} and {@code filter} may stand among its properties. */
  public static Rule rule(String name, String properties) {
    Map<String, Object> own = entries(properties);
    Map<String, Object> check = new HashMap<>(Map.of("rule", name, "properties", own));
    Stream.of("fields", "filter")
        .filter(own::containsKey)
        .forEach(it -> check.put(it, own.remove(it)));
    return RuleType.parse(Fields.of(check));
  }

  public static Measurement measurement(Reading reading) {
    return Measurement.of(
        new Scan(ORDERS, Trigger.LOAD, "run", 1, null), TODAY, reading, BusinessCalendar.PLAIN);
  }

  public static MemoryHistory record(MemoryHistory past, MeasuredValue value, ReadingTime moment) {
    past.record(
        value.series(),
        new Sample("load:run", moment.takenAt(), value.value()),
        moment.businessDate(),
        value.groups());
    return past;
  }

  /**
   * Judges the last of "100 10+100 - 250": days up to today, with + between a day's counts and -
   * for none.
   */
  public static Finding judge(Assertion assertion, String days) {
    List<String> words = List.of(days.split(" +", -1));
    MemoryHistory past = new MemoryHistory();
    for (int i = 0; i < words.size() - 1; i++) {
      int back = words.size() - 1 - i;
      int order = 0;
      for (String value :
          words.get(i).equals("-") ? new String[0] : words.get(i).split("\\+", -1)) {
        record(
            past,
            valueOf(assertion, value),
            new ReadingTime(
                NOW.minus(Duration.ofDays(back)).plusSeconds(order++), TODAY.minusDays(back)));
      }
    }
    return judge(
        assertion,
        measurement(Reading.of(NOW, List.of(valueOf(assertion, words.get(words.size() - 1))))),
        past);
  }

  /** Learns a dynamic assertion's limits from the start of history. */
  public static Finding judge(Assertion assertion, Measurement measurement, History history) {
    return Evaluation.judge(
        assertion,
        measurement,
        history,
        assertion.isDynamic()
            ? new LocalForecaster(assertion.series())
                .forecast(
                    assertion.sensitivity(),
                    measurement.moment(),
                    history,
                    measurement.businessCalendar())
            : null);
  }

  /** Reads "10/3", or groups such as "a:1;b:2". */
  public static MeasuredValue valueOf(Assertion assertion, String text) {
    if (!text.contains(":")) {
      return MeasuredValue.of(
          assertion.series(), Ratio.parse(text, BigDecimal::new), ValueSource.EXACT);
    }
    List<GroupValue> parts =
        Stream.of(text.split(";", -1))
            .map(it -> it.split(":", 2))
            .map(it -> new GroupValue(it[0], Ratio.parse(it[1], BigDecimal::new)))
            .toList();
    List<Breakdown.Tally> tallies = new ArrayList<>();
    for (Range limits : assertion.limits()) {
      List<GroupValue> outside =
          parts.stream().filter(part -> !limits.accepts(part.value())).toList();
      tallies.add(new Breakdown.Tally(limits, outside.size(), outside));
    }
    return MeasuredValue.of(assertion.series(), Ratio.of(parts.size()), ValueSource.EXACT)
        .with(new Breakdown(tallies, parts));
  }
}
