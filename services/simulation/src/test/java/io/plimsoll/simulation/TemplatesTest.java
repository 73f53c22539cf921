package io.plimsoll.simulation;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.catalog.verdicts.VerdictView;
import io.plimsoll.checkfile.definitions.Template;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Every built-in template, applied by name and judged on real files after a month of loads. */
class TemplatesTest extends SimulationFixture {
  private static final String HEADER =
      "id,amount,kind,day,email,card,phone,price,number,landline\n";

  /** Four rows that every template accepts. */
  private static final String GOOD =
      IntStream.rangeClosed(1, 4)
          .mapToObj(
              i ->
                  "%d,%d0,%s,2026-03-04,a@b.co,11010519491231002X,13800138000,$1.50,1e3,010-62345678\n"
                      .formatted(i, i, i % 2 == 0 ? "a" : "b"))
          .collect(joining());

  /** With these twelve added, no template does. */
  private static final String BAD =
      IntStream.rangeClosed(1, 12)
          .mapToObj(
              i ->
                  "1,%s,odd%d,2026-02-30,a@b,1x,x1,1.555,one,x1\n"
                      .formatted(i < 3 ? "" : i == 3 ? "-900" : "900" + i, i % 6))
          .collect(joining());

  /**
   * What a check adds to each template, by a pattern of its name. The first that matches counts.
   */
  private static final String ADDITIONS =
      """
      table-not-empty              | | | empty
      row-count-fixed              | | value: 4
      row-count-range              | | warn: {max: 4}, fail: {max: 8}
      (row-count|size)-.*-difference | | operator: '<=', value: 0
      (row-count|size)-.*volatility  | | orange: 0.05, red: 0.1
      match-ratio-range            | | condition: amount < 100, warn: {min: 1}, fail: {min: 0.9}
      size-fixed                   | | operator: '<', value: 500
      null-(count|ratio)-fixed     | amount | operator: '<', value: 0.1
      no-nulls                     | amount |
      regex-format                 | kind | pattern: '^[ab]$'
      date-format                  | day |
      email-format                 | email |
      id-card-format               | card |
      phone-format                 | phone |
      currency-format              | price |
      numeric-format               | number |
      telephone-format             | landline |
      duplicate-(count|ratio)-fixed | id | operator: '<', value: 0.5
      no-duplicates                | id |
      no-duplicate-combinations    | id, kind |
      distinct-count-fixed         | kind | operator: '=', value: 2
      distinct-ratio-fixed         | id | operator: '>=', value: 1
      (distinct|group).*volatility | kind | orange: 0.05, red: 0.1
      (min|max|avg|sum)-.*volatility | amount | orange: 0.05, red: 0.1
      (min|max|avg|sum)-range      | amount | warn: {min: 10, max: 100}, fail: {min: 0, max: 200}
      unmatched-.*-fixed           | kind | values: [a, b], operator: '<=', value: 5
      no-unmatched-values          | kind | values: [a, b]
      enum-custom                  | kind | values: [a, b], warn: {max: 0}, fail: {max: 5}
      group-count-fixed            | kind | operator: '=', value: 2
      group-size-fixed             | id | operator: '=', value: 1
      group-size-dynamic           | id |
      (row-count|size)-dynamic     | |
      (distinct|group).*-dynamic   | kind |
      (min|max|avg|sum)-dynamic    | amount |
      """;

  @Test
  void thereAreSeventyWithDistinctNames() {
    assertThat(builtIn())
        .map(Template::id)
        .containsExactlyElementsOf(LongStream.rangeClosed(1, 70).boxed().toList());
    assertThat(builtIn()).map(Template::name).doesNotHaveDuplicates();
  }

  @TestFactory
  Stream<DynamicTest> eachPassesAGoodFileAndFailsABadOne() {
    List<String> names = builtIn().stream().map(Template::name).toList();
    write("orders.csv", HEADER + GOOD);
    world.apply(
        "containers: [{name: lake/orders.csv, checks: [%s]}]"
            .formatted(names.stream().map(TemplatesTest::check).collect(joining(",\n"))));
    for (int day = 1; day <= 30; day++) {
      load(day, GOOD);
    }
    Map<String, VerdictView.ResultView> good = load(31, GOOD);
    Map<String, VerdictView.ResultView> bad = load(32, GOOD + BAD);
    Map<String, VerdictView.ResultView> empty = load(33, "");

    return names.stream()
        .map(
            name ->
                DynamicTest.dynamicTest(
                    name,
                    () -> {
                      VerdictView.ResultView failing =
                          (additionsOf(name).size() > 3 ? empty : bad).get(name);
                      assertThat(good.get(name).outcome())
                          .as(good.get(name).message())
                          .isEqualTo("passed");
                      assertThat(good.get(name).message()).doesNotContain("Not compared");
                      assertThat(failing.outcome()).as(failing.message()).isEqualTo("failed");
                    }));
  }

  @Test
  void theManualListsThemAsTheyAre() throws IOException {
    Path page = Path.of("../../docs/reference/templates.md");
    String table =
        builtIn().stream()
            .map(
                it ->
                    "| `%s` | %s: %s | %s | %s |\n"
                        .formatted(
                            it.name(),
                            it.builtIn().category(),
                            it.builtIn().title(),
                            setBy(it),
                            String.join(", ", it.builtIn().needs())))
            .collect(
                joining(
                    "",
                    "| Name | In DataWorks | Sets | A check adds |\n| --- | --- | --- | --- |\n",
                    ""));
    String written = Files.readString(page);
    Path fresh =
        Files.writeString(
            Path.of("target", "templates.md"),
            written.substring(0, written.indexOf("| Name |")) + table);

    assertThat(page).as("copy %s over it", fresh.toAbsolutePath()).hasSameTextualContentAs(fresh);
  }

  private static String setBy(Template template) {
    String properties = template.check().get("properties").toString().replaceAll("(\\w)=", "$1: ");
    return "`" + properties.substring(1, properties.length() - 1) + "`";
  }

  private List<Template> builtIn() {
    return world.catalog.templates().list(true, ALL).items();
  }

  private Map<String, VerdictView.ResultView> load(int day, String rows) {
    world.advanceTo(at(day, "06:00"));
    write("orders.csv", HEADER + rows);
    return world.load("{'datastore': 'lake', 'container': 'orders.csv'}").results().stream()
        .collect(toMap(VerdictView.ResultView::check, it -> it));
  }

  private static String check(String template) {
    List<String> additions = additionsOf(template);
    return "{name: %s, template: %s, fields: [%s], properties: {%s}}"
        .formatted(template, template, additions.get(1), additions.get(2));
  }

  private static List<String> additionsOf(String template) {
    return ADDITIONS
        .lines()
        .map(line -> Stream.of(line.split("(?<= )\\|", -1)).map(String::strip).toList())
        .filter(row -> template.matches(row.get(0)))
        .findFirst()
        .orElseThrow(() -> new AssertionError(template + " has no test"));
  }
}
