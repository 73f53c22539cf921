package io.plimsoll.acceptance.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Archive;
import io.plimsoll.acceptance.fixture.Workspace;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** {@link DemoIT} runs the archive's server. */
class ArchiveIT {
  private final Workspace workspace = Workspace.create().through(Archive.path("plimsoll"));

  @Test
  void itKnowsItsVersion() {
    assertThat(workspace.run("--version").expect(0).out())
        .isEqualTo("plimsoll " + Archive.version() + "\n");
  }

  @Test
  void bashCompletesCommandsOptionsAndTheirValues() {
    workspace.write("completion.bash", workspace.run("completion").expect(0).out());

    assertThat(completionsOf("plimsoll ba"))
        .containsExactlyInAnyOrder("backfill", "backtest", "backup");
    assertThat(completionsOf("plimsoll load --wa")).containsExactly("--wait");
    assertThat(completionsOf("plimsoll load --output j")).containsExactly("json");
    assertThat(completionsOf("plimsoll serve --role ev")).containsExactly("evaluator");
  }

  private List<String> completionsOf(String line) {
    String tab =
        """
        source completion.bash
        COMP_LINE=$1 COMP_WORDS=($1)
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _complete_plimsoll
        printf '%s\\n' "${COMPREPLY[@]}"
        """;
    return workspace
        .start(Path.of("bash"), "-c", tab, "bash", line)
        .awaitExit()
        .out()
        .lines()
        .toList();
  }
}
