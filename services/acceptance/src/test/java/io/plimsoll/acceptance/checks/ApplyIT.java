package io.plimsoll.acceptance.checks;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Api;
import io.plimsoll.acceptance.fixture.ContainerApi;
import io.plimsoll.acceptance.fixture.Exit;
import io.plimsoll.acceptance.fixture.Json;
import io.plimsoll.acceptance.fixture.Shared;
import io.plimsoll.acceptance.fixture.Workspace;
import org.junit.jupiter.api.Test;

class ApplyIT {
  private final Api api = Shared.server().api();
  private final Workspace cli = Shared.server().cli();
  private final String name = Api.uniqueName();

  @Test
  void applyingAFileAgainChangesNothing() {
    write("checks.yaml", name, 70);

    assertThat(apply("checks.yaml").each("changes", "action"))
        .containsExactly("created", "created");
    assertThat(apply("checks.yaml").each("changes", "action"))
        .containsExactly("unchanged", "unchanged");
    assertThat(judge().texts("check", "check_revision", "outcome"))
        .containsExactly("daily-growth", "1", "failed");
  }

  @Test
  void anEditedCheckIsMatchedByNameAndUpdated() {
    write("checks.yaml", name, 70);
    apply("checks.yaml");
    write("checks.yaml", name, 80);

    assertThat(apply("checks.yaml").each("changes", "action"))
        .containsExactly("unchanged", "updated");
    assertThat(judge().texts("check_revision", "outcome")).containsExactly("2", "passed");
  }

  @Test
  void aDryRunReportsChangesAndMakesNone() {
    write("checks.yaml", name, 70);

    Exit dryRun = cli.run("apply", "checks.yaml", "--dry-run").expect(0);

    assertThat(dryRun.out()).contains("partner/" + name, "daily-growth");
    assertThat(api.find("partner", name)).isEmpty();
  }

  @Test
  void theExportHoldsAPatternAsItWasWrittenEvenInAnAsciiLocaleAndPruningRemovesIt() {
    String pattern =
        "  - name: partner/%s_größe*\n    checks:\n      - name: 東京\n        template: table-not-empty\n"
            .formatted(name);
    cli.write(name + ".yaml", "containers:\n" + pattern);
    cli.run("apply", name + ".yaml", "--source", name).expect(0);

    assertThat(cli.with("LC_ALL", "C").run("export").expect(0).out()).contains(pattern);
    assertThat(api.get("/api/export").body()).contains(pattern);
    api.send("POST", "/api/apply?prune=true&source=" + name, "application/yaml", "containers: []")
        .ok();
    assertThat(api.get("/api/export").body()).doesNotContain(pattern);
  }

  @Test
  void editorsCanFetchTheSchemaWithoutAToken() {
    assertThat(api.withToken("").get("/schemas/checks.json").ok().text("title"))
        .isEqualTo("Plimsoll checks");
  }

  @Test
  void oneMistakeNamesItsFileAndLineAndKeepsEveryFileOut() {
    write("good.yaml", name, 70);
    write("bad.yaml", Api.uniqueName(), 10);

    Exit refused = cli.run("apply", "good.yaml", "bad.yaml");

    assertThat(refused.refusal()).contains("bad.yaml:6", "min");
    assertThat(api.find("partner", name)).isEmpty();
  }

  @Test
  void aConflictWithAnExistingCheckUndoesWhatCameBeforeIt() {
    ContainerApi taken = api.pushContainer();
    taken.addCheck("{comparison: 'Absolute Change', min: 1}");
    write("good.yaml", name, 70);
    write("conflicting.yaml", taken.name(), 70);

    Exit refused = cli.run("apply", "good.yaml", "conflicting.yaml");

    assertThat(refused.refusal()).contains("conflicting.yaml:4", "conflict");
    assertThat(api.find("partner", name)).isEmpty();
  }

  private void write(String file, String container, int max) {
    cli.write(
        file,
        """
        containers:
          - name: partner/%s
            checks:
              - name: daily-growth
                rule: volumetric
                properties: {comparison: Absolute Change, window_size: 1, min: 30, max: %d}
        """
            .formatted(container, max));
  }

  private Json apply(String file) {
    return cli.run("apply", file, "--output", "json").expect(0).json();
  }

  private Json judge() {
    return api.find("partner", name).orElseThrow().loadDaily("220 300").at("results.0");
  }
}
