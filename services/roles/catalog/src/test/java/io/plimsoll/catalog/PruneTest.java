package io.plimsoll.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.catalog.access.Caller;
import java.util.List;
import org.junit.jupiter.api.Test;

@OnBothDatabases
class PruneTest extends ApplyFixture {
  private static final String WHOLE =
      """
      templates:
        - {name: filled, locked: true, rule: volumetric, properties: {comparison: Absolute Value, min: 1}}
      containers:
        - {name: partner/*, checks: [{template: filled}]}
        - {name: partner/orders, time_zone: Asia/Tokyo, checks: [%s]}
      quiet_periods: [{name: closed, containers: "*", from: 2026-01-01}]
      routes: [{name: all, to: on-call}]
      """
          .formatted(atLeast("large", 100));

  @Test
  void onlyWhatTheSameSourceAppliedGoesAndApplyingItAgainBringsItBack() {
    prune("shop", WHOLE);
    load("later");
    prune(
        "finance",
        "containers: [{name: partner/ledger, checks: [%s]}]".formatted(atLeast("theirs", 2)));
    catalog
        .checkEdits()
        .create(
            json(
                "{'container_id': %d, 'name': 'by-hand', 'template': 'table-not-empty'}"
                    .formatted(idOf("orders"))),
            Caller.ADMIN);

    assertThat(prune("shop", "containers: []"))
        .containsExactly(
            "deleted partner/*",
            "archived later filled",
            "archived ledger filled",
            "updated orders",
            "archived orders filled",
            "archived orders large",
            "deleted filled",
            "deleted closed",
            "deleted all");
    assertThat(List.of("orders", "ledger", "later", "latest"))
        .flatMap(this::checksOf)
        .containsExactly("by-hand 0", "theirs 2");
    assertThat(prune("shop", "containers: []")).isEmpty();
    assertThat(prune("shop", WHOLE)).contains("updated orders large", "updated later filled");
  }

  @Test
  void aRenamedCheckTakesItsOldSlotAndAWithdrawnOverrideGivesWayToThePattern() {
    String file =
        "containers: [{name: partner/*, checks: [%s]}, {name: partner/orders, checks: [%%s]}]"
            .formatted(atLeast("filled", 1));
    String volumetric =
        "{name: %s, rule: volumetric, properties: {comparison: Absolute Value, min: 5}}";
    prune("shop", file.formatted(atLeast("filled", 100) + ", " + volumetric.formatted("old")));

    assertThat(prune("shop", file.formatted(volumetric.formatted("new"))))
        .containsExactly("updated orders filled", "created orders new", "archived orders old");
    assertThat(checksOf("orders")).containsExactly("filled 1", "new 5");
  }

  @Test
  void anEditOfALockedTemplateReachesChecksThatTheFilesDoNotNameAndThoseOfLaterContainers() {
    apply(WHOLE);

    assertThat(
            apply(
                "templates: [{name: filled, locked: true, rule: volumetric, properties: {comparison: Absolute Value, min: 7}}]"))
        .containsExactly("updated filled", "updated orders filled");
    assertThat(checksOf("later")).containsExactly("filled 7");
  }
}
