package io.plimsoll.acceptance.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Json;
import io.plimsoll.acceptance.fixture.Repository;
import io.plimsoll.acceptance.fixture.Unchecked;
import io.plimsoll.acceptance.fixture.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The Dockerfile's files, variables and command, laid out in a folder. Its RUN is not run. */
final class Image {
  private final List<String> lines = linesOf("deploy/Dockerfile");
  private final Workspace workspace;

  Image(Workspace workspace) {
    this.workspace = workspace;
    Map<String, String> arguments = pairs("ARG");
    List<String> context = linesOf("deploy/Dockerfile.dockerignore");
    for (String copy : all("COPY")) {
      List<String> words = List.of(copy.split(" ", -1));
      String target = words.get(words.size() - 1);
      Unchecked.get(() -> Files.createDirectories(path(target)));
      for (String word : words.subList(0, words.size() - 1)) {
        String source =
            word.startsWith("${") ? arguments.get(word.substring(2, word.length() - 1)) : word;
        assertThat(context).as("what is let into the build's context").contains("!" + source);
        Path from = Repository.ROOT.resolve(source);
        // Docker copies what a folder holds, not the folder.
        String contents = from + (Files.isDirectory(from) ? "/." : "");
        workspace
            .start(Path.of("cp"), "-R", contents, path(target).toString())
            .awaitExit()
            .expect(0);
      }
    }
  }

  /** Where a path of the image is. */
  Path path(String inImage) {
    return workspace.path("image" + inImage);
  }

  Map<String, String> variables() {
    return pairs("ENV");
  }

  List<String> command() {
    return Stream.of("ENTRYPOINT", "CMD")
        .flatMap(instruction -> Json.parse(last(instruction)).node().valueStream())
        .map(word -> word.asText())
        .toList();
  }

  String last(String instruction) {
    List<String> all = all(instruction);
    return all.get(all.size() - 1);
  }

  private Map<String, String> pairs(String instruction) {
    Map<String, String> pairs = new HashMap<>();
    all(instruction).stream().map(it -> it.split("=", 2)).forEach(it -> pairs.put(it[0], it[1]));
    return pairs;
  }

  private List<String> all(String instruction) {
    return lines.stream()
        .filter(line -> line.startsWith(instruction + " "))
        .map(line -> line.substring(instruction.length() + 1))
        .toList();
  }

  private static List<String> linesOf(String file) {
    return Unchecked.get(() -> Files.readAllLines(Repository.ROOT.resolve(file)));
  }
}
