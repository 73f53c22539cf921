package io.plimsoll.acceptance.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Program;
import io.plimsoll.acceptance.fixture.Repository;
import io.plimsoll.acceptance.fixture.Unchecked;
import io.plimsoll.acceptance.fixture.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The quick start, as README.md has it. */
public final class Readme {
  private static final String TEXT =
      Unchecked.get(() -> Files.readString(Repository.ROOT.resolve("README.md")));

  private Readme() {}

  /** The first line of a shell block that runs this command, such as {@code demo}. */
  public static String line(String command) {
    return blocks(TEXT, "sh").stream()
        .flatMap(String::lines)
        .filter(it -> (it + " ").startsWith("./plimsoll " + command + " "))
        .findFirst()
        .orElseThrow(() -> new AssertionError("README.md does not run " + command));
  }

  /** The code blocks of one language below a heading. */
  static List<String> blocksUnder(String heading, String language) {
    assertThat(TEXT).contains("## " + heading + "\n");
    return blocks(TEXT.split("## " + heading + "\n", 2)[1].split("\n## ", 2)[0], language);
  }

  /** Gives a line to a shell in which {@code ./plimsoll} is the launcher, serving on free ports. */
  public static Program start(Workspace workspace, Path launcher, String line) {
    if (!Files.exists(workspace.path("plimsoll"))) {
      workspace.script(
          "plimsoll",
          """
          case $1 in serve | watch | demo) set -- "$@" --port 0 --kafka-port 0 ;; esac
          exec '%s' "$@"
          """
              .formatted(launcher));
    }
    return workspace.start(Path.of("sh"), "-c", "exec " + line);
  }

  private static List<String> blocks(String text, String language) {
    return Pattern.compile("(?s)```" + language + "\n(.*?)```")
        .matcher(text)
        .results()
        .map(it -> it.group(1))
        .toList();
  }
}
