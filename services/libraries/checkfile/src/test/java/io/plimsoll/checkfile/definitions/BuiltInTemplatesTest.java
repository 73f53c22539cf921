package io.plimsoll.checkfile.definitions;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds each template to its title, which says what it measures and against what. */
class BuiltInTemplatesTest {
  /** By a pattern of "category: title". The first that matches counts. */
  private static final String METRICS =
      """
      Number of rows.*           | row_count
      Condition match rate.*     | match_ratio
      Table size.*               | size_bytes
      Null count / total.*       | null_ratio
      Null value.*               | null_count
      Format validation.*        | invalid_count
      Duplicate count / total.*  | duplicate_ratio
      .*[Dd]uplicate count.*     | duplicate_count
      .*enum unique value.*      | unmatched_distinct_count
      Enum values.*              | unmatched_count
      Unique value count / .*    | distinct_ratio
      Unique value count.*       | distinct_count
      Minimum value.*            | min
      Maximum value.*            | max
      Average value.*            | avg
      Sum value.*                | sum
      .*group count per value.*  | group_size
      .*number of groups.*       | group_count
      """;

  private static final String BASELINES =
      """
      .*1, 7, 30 days and 1st of month.*      | 1d 7d 30d month_start
      .*1, 7, 30 day.*                        | 1d 7d 30d
      .*?(\\d+)-day average.*                  | mean_$1d
      .*?(\\d+)-day.*                          | $1d
      .*([Uu]pper cycle.*|previous epoch)     | previous_cycle
      .*                                      | none
      """;

  private static final String COMPARISONS =
      """
      .*volatility                   | Percentage Change
      .*(difference.*|previous epoch) | Absolute Change
      .*                             | none
      """;

  private static final String FIXED_LIMITS =
      """
      .*not empty          | > 0
      .*equals 0           | = 0
      Format validation.*  | <= 0
      Number of rows: Fixed value | = none
      .*                   | none none
      """;

  private static final String FORMATS =
      """
      .*: ID card format.*            | id_card
      .*: (\\w+)( number)? format.*   | $1
      .*                              | none
      """;

  static List<Template> all() {
    return BuiltInTemplates.ALL;
  }

  @ParameterizedTest
  @MethodSource("all")
  void eachMeasuresAndComparesWhatItsTitleSays(Template template) {
    String title = template.builtIn().category() + ": " + template.builtIn().title();
    Map<?, ?> properties = (Map<?, ?>) template.check().get("properties");
    UnaryOperator<String> set =
        name -> Objects.toString(properties.get(name), "none").replaceAll("[\\[\\],]", "");

    assertThat(template.check())
        .containsEntry(
            "rule", title.contains("dynamic threshold") ? "dynamicThreshold" : "compare");
    assertThat(set.apply("metric")).isEqualTo(lookUp(METRICS, title));
    assertThat(set.apply("baselines")).isEqualTo(lookUp(BASELINES, title));
    assertThat(set.apply("comparison")).isEqualTo(lookUp(COMPARISONS, title));
    assertThat(set.apply("operator") + " " + set.apply("value"))
        .isEqualTo(lookUp(FIXED_LIMITS, title));
    assertThat(set.apply("format")).isEqualToIgnoringCase(lookUp(FORMATS, title));
    assertThat(properties.containsKey("include_group_count"))
        .isEqualTo(title.contains("number of groups and"));
  }

  private static String lookUp(String table, String title) {
    return table
        .lines()
        .map(line -> line.split(" +[|] ", 2))
        .filter(row -> title.matches(row[0]))
        .map(row -> title.replaceFirst(row[0], row[1]))
        .findFirst()
        .orElseThrow();
  }
}
