package io.plimsoll.app;

import static io.plimsoll.app.Simulation.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.plimsoll.catalog.access.AccessLevel;
import io.plimsoll.catalog.access.Caller;
import io.plimsoll.catalog.access.Grants;
import io.plimsoll.catalog.apply.Apply;
import io.plimsoll.catalog.http.HttpProblem;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is said to someone who has no level on {@code partner}. */
class HiddenDatastoresTest extends SimulationFixture {

  private static final Caller EDITOR =
      new Caller(
          Caller.Kind.USER,
          "eve",
          2L,
          new Grants(Map.of("lake", AccessLevel.EDITOR, "gone", AccessLevel.EDITOR)));
  private static final String TEMPLATE =
      "templates: [{name: some, locked: true, rule: compare, properties: {metric: row_count, fail: {min: %d}}}]\n";

  @Test
  void anUnknownDatastoreIsAnsweredWithThoseThatTheCallerMaySee() {
    Stream.<ThrowingCallable>of(
            () ->
                world
                    .catalog
                    .operationRequests()
                    .start(json("{'type': 'sync', 'datastore': 'gone'}"), EDITOR),
            () ->
                world
                    .catalog
                    .containerEdits()
                    .create(json("{'datastore': 'gone', 'name': 't'}"), EDITOR),
            () -> apply("containers: [{name: gone/t}]", Apply.Options.PLAIN))
        .forEach(
            request ->
                assertThatThrownBy(request)
                    .hasMessageMatching(".*'gone'; the datastores are lake\\.?"));
  }

  @Test
  void aHiddenDatastoreIsRefusedInTheSameWordsAsOneThatDoesNotExist() {
    Throwable hidden =
        catchThrowable(() -> apply("containers: [{name: partner/t}]", Apply.Options.PLAIN));

    assertThatThrownBy(() -> apply("containers: [{name: nowhere/t}]", Apply.Options.PLAIN))
        .isInstanceOf(HttpProblem.class)
        .hasMessage(hidden.getMessage());
  }

  @Test
  void aTemplatesChecksDoNotGiveTheirDatastoreAway() {
    world.apply(
        TEMPLATE.formatted(1)
            + "containers: [{name: partner/t, checks: [{name: a, template: some}]}]");
    long id = activeChecks("t").get(0).spec().templateId();

    assertRefusedUnnamed(() -> world.catalog.templateEdits().delete(id, EDITOR));
    assertRefusedUnnamed(() -> apply(TEMPLATE.formatted(2), Apply.Options.PLAIN));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "containers: [{name: 'partner/*', checks: [{name: a, template: row-count-range, properties: {fail: {min: 1}}}]}]",
        "containers: [{name: partner/t, checks: [{name: a, template: row-count-range, properties: {fail: {min: 1}}}]}]",
        "quiet_periods: [{name: move, containers: ['partner/*'], from: 2026-02-01, to: 2026-02-02}]"
      })
  void aDryRunOfAPruneDoesNotShowWhatTheSourceHoldsThere(String yaml) {
    world.apply(yaml, new Apply.Options(false, "repo", false, null));

    assertRefusedUnnamed(
        () -> apply("containers: []", new Apply.Options(true, "repo", true, null)));
  }

  private void apply(String yaml, Apply.Options options) {
    world.request(() -> world.catalog.apply().apply(yaml.getBytes(UTF_8), options, EDITOR));
  }

  private static void assertRefusedUnnamed(ThrowingCallable request) {
    assertThatThrownBy(request)
        .isInstanceOf(HttpProblem.class)
        .hasMessageContaining("you need the level")
        .hasMessageNotContaining("partner");
  }
}
