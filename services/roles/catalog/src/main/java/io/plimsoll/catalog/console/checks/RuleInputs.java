package io.plimsoll.catalog.console.checks;

import static io.plimsoll.catalog.console.forms.Input.Type.CODE;
import static io.plimsoll.catalog.console.forms.Input.Type.FLAG;
import static io.plimsoll.catalog.console.forms.Input.Type.LIST;
import static io.plimsoll.catalog.console.forms.Input.Type.NUMBER;
import static io.plimsoll.catalog.console.forms.Input.Type.PERCENT;
import static io.plimsoll.catalog.console.forms.Input.Type.TEXT;

import io.plimsoll.catalog.console.Html;
import io.plimsoll.catalog.console.forms.Input;
import io.plimsoll.catalog.console.forms.Typed;
import io.plimsoll.core.checks.Operator;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Segments;
import io.plimsoll.core.rules.CompareRule;
import io.plimsoll.core.rules.Format;
import io.plimsoll.core.rules.RuleComparison;
import io.plimsoll.core.rules.RuleType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What each rule asks for. Later inputs depend on earlier choices, which {@code typed} holds. */
record RuleInputs(Typed typed, List<Input.Option> columns) {
  /**
   * Which way a {@code compare} check writes its limits. It is the form's own, and no part of the
   * check.
   */
  static final String WAY = "limits";

  private static final String COMPARISON = "properties.comparison";
  private static final Input FILTER =
      Input.of("filter", "Filter", CODE, "A SQL condition. It may hold ${business_date}.");

  List<Input> of(RuleType rule) {
    Stream<List<Input>> parts =
        switch (rule) {
          case VOLUMETRIC ->
              Stream.of(
                  List.of(
                      comparison(),
                      Input.of(
                          "properties.window_size",
                          "Measurement period",
                          NUMBER,
                          "In days. 1 if blank.")),
                  minAndMax(),
                  List.of(
                      Input.choice(
                          "properties.day_value",
                          "An earlier day counts as",
                          "",
                          List.of(
                              new Input.Option("average", "The average of its counts"),
                              new Input.Option("last", "Its last count")))));
          case FRESHNESS ->
              Stream.of(
                  List.of(
                      Input.of(
                          "properties.value", "Maximum age", TEXT, "Such as 6h, 90m or 1d 12h.")));
          case METRIC ->
              Stream.of(
                  List.of(
                      fields("Field", ""),
                      Input.of(
                          "filter",
                          "Filter",
                          CODE,
                          "A SQL condition that selects exactly one row."),
                      comparison()),
                  minAndMax());
          case TIME_DISTRIBUTION_SIZE -> Stream.of(segments());
          case COMPARE -> Stream.of(measure(), List.of(comparison()), baselines(), limits());
          case DYNAMIC_THRESHOLD ->
              Stream.of(
                  measure(),
                  List.of(
                      Input.of(
                          "properties.sensitivity",
                          "Sensitivity",
                          NUMBER,
                          "From 1, for gross faults only, to 10. 5 if blank.")));
          case EXPECTED_LOAD ->
              Stream.of(
                  List.of(
                      Input.of(
                          "properties.cron",
                          "Expected by",
                          TEXT,
                          "A cron, such as 0 6 * * 1-5. Leave it blank to learn the rhythm."),
                      Input.of("properties.grace", "Grace", TEXT, "Such as 30m.")));
        };
    return parts.flatMap(List::stream).toList();
  }

  /** The way in which these properties, or a template's needs, write limits. */
  static String wayOf(Map<?, ?> properties, List<String> needs) {
    Predicate<String> has = name -> properties.containsKey(name) || needs.contains(name);
    if (has.test("orange") || has.test("red")) {
      return "thresholds";
    }
    if (has.test("operator")) {
      return "operator";
    }
    return Stream.of("warn", "fail")
            .anyMatch(
                it ->
                    properties.get(it) instanceof Map<?, ?> level && level.containsKey("operator"))
        ? "operators"
        : "ranges";
  }

  private List<Input> segments() {
    return List.of(
        fields("Time column", ""),
        Input.choice(
            "properties.interval_name", "Interval", "", Input.options(Segments.Interval.values())),
        Input.of("properties.min_size", "Min rows", NUMBER, ""),
        Input.of("properties.max_size", "Max rows", NUMBER, ""),
        Input.of("properties.lookback", "Lookback", TEXT, "Such as 30d. All segments if blank."),
        Input.of("properties.time_zone", "Time zone", TEXT, "The container's if blank."),
        Input.of("properties.report_missing", "Count an empty segment as 0", FLAG, ""),
        Input.of("properties.skip_open", "Spare the unfinished segment its minimum", FLAG, ""),
        FILTER);
  }

  private List<Input> measure() {
    Metric metric = metric();
    List<Input> inputs = new ArrayList<>();
    inputs.add(
        Input.choice(
            "properties.metric",
            "Metric",
            "",
            CompareRule.metrics().stream()
                .map(
                    it ->
                        new Input.Option(
                            it.label(),
                            Html.words(it.noun())
                                + (it == Metric.GROUP_SIZE ? " of each group" : "")))
                .toList()));
    if (metric.reads() == Metric.Reads.FIELDS || metric == Metric.GROUP_SIZE) {
      inputs.add(fields("Fields", "With commas between them."));
    } else if (metric.reads() == Metric.Reads.FIELD) {
      inputs.add(fields("Field", ""));
    }
    inputs.addAll(
        switch (metric.argument()) {
          case NONE -> List.of();
          case CONDITION ->
              List.of(
                  Input.of(
                      "properties.condition",
                      "Condition",
                      CODE,
                      "The SQL condition that rows should meet."));
          case PATTERN ->
              List.of(
                  Input.choice(
                      "properties.format",
                      "Format",
                      "",
                      Input.orNone("A pattern of my own", Input.options(Format.values()))),
                  Input.of(
                      "properties.pattern",
                      "Pattern",
                      CODE,
                      "A regular expression, in the datastore's dialect."));
          case VALUES ->
              List.of(
                  Input.of(
                      "properties.values",
                      "Allowed values",
                      LIST,
                      "With commas between them. Put one that holds a comma in double quotes."));
        });
    if (metric.reads() != Metric.Reads.CONTAINER) {
      inputs.add(FILTER);
      if (metric != Metric.GROUP_SIZE) {
        inputs.add(
            Input.of(
                    "properties.group_by",
                    "For each group of",
                    LIST,
                    "Columns. Leave it blank to judge the whole.")
                .offering(columns));
      }
    }
    return inputs;
  }

  private List<Input> baselines() {
    return chosenComparison() == RuleComparison.ABSOLUTE_VALUE
        ? List.of()
        : List.of(
            Input.of(
                "properties.baselines",
                "Baselines",
                LIST,
                "Such as 1d, 7d, mean_7d, month_start or previous_cycle."),
            Input.of(
                "properties.earlier_only", "The previous cycle is never a later date", FLAG, ""),
            Input.of(
                "properties.include_group_count",
                "Hold the number of groups to the same limits",
                FLAG,
                ""));
  }

  private List<Input> limits() {
    boolean share = metric().unit() == Metric.Unit.SHARE;
    Input way =
        Input.choice(
            WAY,
            "Limits",
            "",
            List.of(
                new Input.Option("ranges", "Ranges to warn and to fail"),
                new Input.Option("operator", "One operator and a value"),
                new Input.Option("operators", "A range or an operator for each"),
                new Input.Option("thresholds", "Orange and red thresholds")));
    Stream<List<Input>> parts =
        switch (typed.get(WAY)) {
          case "operator" -> Stream.of(operator("properties", "Fail", share));
          case "operators" ->
              Stream.of(
                  range("properties.warn", "Warn below", "Warn above", share),
                  operator("properties.warn", "Warn", share),
                  range("properties.fail", "Fail below", "Fail above", share),
                  operator("properties.fail", "Fail", share));
          case "thresholds" ->
              Stream.of(
                  List.of(
                      Input.choice(
                          "properties.volatility",
                          "Watch for",
                          "",
                          List.of(
                              new Input.Option("absolute", "A move either way"),
                              new Input.Option("rise", "A rise"),
                              new Input.Option("drop", "A drop"))),
                      limit("properties.orange", "Warn beyond", share),
                      limit("properties.red", "Fail beyond", share)));
          default ->
              Stream.of(
                  range("properties.warn", "Warn below", "Warn above", share),
                  range("properties.fail", "Fail below", "Fail above", share));
        };
    return Stream.concat(Stream.of(way), parts.flatMap(List::stream)).toList();
  }

  private List<Input> operator(String parent, String verb, boolean share) {
    return List.of(
        Input.choice(
            parent + ".operator",
            verb + " unless it is",
            "",
            Input.orNone("", Input.options(Operator.values()))),
        limit(parent + ".value", verb + " value", share));
  }

  private List<Input> minAndMax() {
    String noun = chosenComparison() == RuleComparison.PERCENTAGE_CHANGE ? "percentage" : "value";
    return range("properties", "Min " + noun, "Max " + noun, false);
  }

  private List<Input> range(String parent, String min, String max, boolean share) {
    return List.of(limit(parent + ".min", min, share), limit(parent + ".max", max, share));
  }

  private Input limit(String path, String label, boolean share) {
    return Input.of(
        path,
        label,
        share || chosenComparison() == RuleComparison.PERCENTAGE_CHANGE ? PERCENT : NUMBER,
        "");
  }

  private Input fields(String label, String hint) {
    return Input.of("fields", label, LIST, hint).offering(columns);
  }

  private static Input comparison() {
    return Input.choice(COMPARISON, "Comparison", "", Input.options(RuleComparison.values()));
  }

  private RuleComparison chosenComparison() {
    return typed
        .optional(COMPARISON)
        .map(it -> it.choice(RuleComparison.class))
        .orElse(RuleComparison.ABSOLUTE_VALUE);
  }

  private Metric metric() {
    return typed
        .optional("properties.metric")
        .map(it -> it.choice(Metric.class))
        .orElse(Metric.ROW_COUNT);
  }
}
