package io.plimsoll.acceptance.checks;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Api;
import io.plimsoll.acceptance.fixture.ContainerApi;
import io.plimsoll.acceptance.fixture.Json;
import io.plimsoll.acceptance.fixture.Shared;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CheckRulesIT {
  private static final String DAILY =
      "{comparison: 'Absolute Change', window_size: 1, min: 30, max: 70}";
  private static final String TO_PERCENTAGE = "{properties: {comparison: 'Percentage Change'}}";

  private final Api api = Shared.server().api();
  private final ContainerApi orders = api.pushContainer();

  @ParameterizedTest(name = "{0} with {1}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {comparison: 'Absolute Value'}                           | {}                       | properties.min
          {comparison: 'Absolute Value', min: 70, max: 30}         | {}                       | properties.min
          {comparison: 'Absolute Value', min: 'many'}              | {}                       | properties.min
          {comparison: 'Absolute Value', min: 1, window_size: 0}   | {}                       | properties.window_size
          {comparison: 'Absolute Value', min: 1, window_size: 1.5} | {}                       | properties.window_size
          {comparison: 'Absolute Value', min: 1, day_value: 'max'} | {}                       | properties.day_value
          {comparison: 'Relative Change', min: 1}                  | {}                       | properties.comparison
          {min: 1}                                                 | {}                       | properties.comparison
          {comparison: 'Absolute Value', min: 1}                   | {filter: 'amount > 0'}   | filter
          {comparison: 'Absolute Value', min: 1}                   | {coverage: 0.9}          | coverage
          {comparison: 'Absolute Value', min: 1}                   | {fields: ['amount']}     | fields
          {comparison: 'Absolute Value', min: 1}                   | {status: 'Paused'}       | status
          {comparison: 'Absolute Value', min: 1}                   | {rule: 'volumetrics'}    | rule
          """)
  void aBrokenRuleIsA422ThatNamesTheField(String properties, String others, String field) {
    assertThat(orders.tryCheck(properties, others).problem(422).text("field")).isEqualTo(field);
  }

  @Test
  void anEmptyFilterAndFullCoverageAreAccepted() {
    Json check = orders.tryCheck(DAILY, "{filter: '', coverage: 1, fields: []}").ok();

    assertThat(check.text("status")).isEqualTo("Active");
  }

  @Test
  void theComparisonCanChangeUntilAScanIncludesTheCheck() {
    orders.load(1, 100);
    String check = orders.addCheck(DAILY);

    assertThat(api.patch(check, TO_PERCENTAGE).ok().text("properties.comparison"))
        .isEqualTo("Percentage Change");
  }

  @Test
  void evenAScanThatAssertedNothingLocksTheComparison() {
    String check = orders.addCheck(DAILY);
    assertThat(orders.load(1, 100).text("outcome")).isEqualTo("not_asserted");

    assertThat(api.patch(check, TO_PERCENTAGE).problem(422).text("field"))
        .isEqualTo("properties.comparison");
  }

  @Test
  void aLockedCheckTakesANewPeriodAndLimitsAndKeepsItsHistory() {
    String check = orders.addCheck(DAILY);
    orders.loadDaily("100 150");

    api.patch(check, "{properties: {window_size: 2, max: 200}}").ok();

    assertThat(orders.load(3, 300).at("results.0").texts("outcome", "baseline", "check_revision"))
        .containsExactly("passed", "100", "2");
    assertThat(api.items(check + "/revisions")).hasSize(2);
  }

  @Test
  void aSecondActiveCheckOfAComparisonAndPeriodConflictsWhateverItsLimits() {
    String first = orders.addCheck(DAILY);

    Json conflict =
        orders
            .tryCheck("{comparison: 'Absolute Change', window_size: 1, min: 5}", "{}")
            .problem(409);

    assertThat(first).endsWith("/" + conflict.text("conflicting_check_id"));
    assertThat(conflict.text("detail")).contains(api.get(first).ok().text("name"));
  }

  @Test
  void anotherComparisonOrPeriodOrContainerDoesNotConflict() {
    orders.addCheck(DAILY);
    api.pushContainer().addCheck(DAILY);
    orders.addCheck("{comparison: 'Percentage Change', window_size: 1, min: 0}");
    String weekly = orders.addCheck("{comparison: 'Absolute Change', window_size: 7, min: 0}");

    assertThat(orders.load(1, 100).list("results")).hasSize(3);
    api.patch(weekly, "{properties: {window_size: 1}}").problem(409);
  }

  @Test
  void ofManyRacingRequestsForOneCheckExactlyOneWins() {
    List<CompletableFuture<Integer>> racing =
        IntStream.range(0, 8)
            .mapToObj(
                racer ->
                    CompletableFuture.supplyAsync(
                        () -> orders.tryCheck(DAILY, "{}").status(),
                        task -> new Thread(task).start()))
            .toList();

    assertThat(racing)
        .map(CompletableFuture::join)
        .filteredOn(status -> status != 409)
        .containsExactly(201);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Draft", "Invalid", "Discarded"})
  void aCheckThatIsNotActiveIsNotJudgedAndConflictsOnlyWhenActivated(String status) {
    String resting = orders.addCheck(DAILY);
    api.patch(resting, "{status: '%s'}".formatted(status)).ok();
    assertThat(orders.load(1, 100).list("results")).isEmpty();

    String successor = orders.addCheck(DAILY);
    api.patch(resting, "{status: 'Active'}").problem(409);

    api.patch(successor, "{status: 'Discarded'}").ok();
    api.patch(resting, "{status: 'Active'}").ok();
    assertThat(resting).endsWith("/" + orders.load(2, 150).text("results.0.check_id"));
  }

  @ParameterizedTest
  @CsvSource({"Active, 409, 200", "Draft, 409, 200", "Invalid, 204, 404", "Discarded, 204, 404"})
  void onlyAnArchivedCheckCanBeDeleted(String status, int deleting, int readingAfterwards) {
    String check = orders.addCheck(DAILY);
    api.patch(check, "{status: '%s'}".formatted(status)).ok();

    assertThat(api.delete(check).status()).isEqualTo(deleting);
    assertThat(api.get(check).status()).isEqualTo(readingAfterwards);
  }
}
