package io.plimsoll.acceptance.recovery;

import io.plimsoll.acceptance.fixture.ClosedPort;
import io.plimsoll.acceptance.fixture.Program;
import io.plimsoll.acceptance.fixture.Repository;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.Unchecked;
import io.plimsoll.acceptance.fixture.Workspace;
import io.plimsoll.schemas.PublicTopic;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Every name that users' programs and dashboards depend on, as the packaged program gives them. */
final class Names {
  private static final Pattern WORDS_OF_A_COMMAND =
      Pattern.compile(
          "(?s)function _picocli_(\\w+)\\(\\) \\{.*?commands=\"(.*?)\".*?flag_opts=\"(.*?)\".*?arg_opts=\"(.*?)\"");

  /** For each section of the configuration, a file with a key that it does not know. */
  private static final Map<String, String> UNKNOWN_KEYS =
      Map.of(
          "", "plimsoll: {unknown: 1}",
          "datastores.*.", "plimsoll: {datastores: {some: {url: 'jdbc:sqlite:none', unknown: 1}}}",
          "destinations.*.",
              "plimsoll: {destinations: {some: {type: slack, url: 'http://"
                  + ClosedPort.ADDRESS
                  + "', unknown: 1}}}");

  private static final List<String> PUBLIC_TOPICS =
      Stream.concat(
              Stream.of(PublicTopic.values()).map(topic -> topic.topicName("")),
              Stream.of("openlineage"))
          .toList();

  private Names() {}

  /** The topics below the prefix must be this program's own work: old ones are never removed. */
  static SortedSet<String> of(Server server, String prefix) {
    Set<String> topics = server.kafka().withPrefix(prefix).partitionCounts().keySet();
    SortedSet<String> names = new TreeSet<>();
    PUBLIC_TOPICS.stream()
        .filter(topic -> topics.contains(prefix + topic))
        .forEach(topic -> names.add("topic " + topic));
    routes().forEach(route -> names.add("route " + route));
    Pattern.compile("(?m)^# TYPE (plimsoll_\\w+)")
        .matcher(server.api().get("/q/metrics").body())
        .results()
        .forEach(metric -> names.add("metric " + metric.group(1)));
    Workspace workspace = Workspace.create();
    words(workspace).forEach(word -> names.add("command " + word));
    UNKNOWN_KEYS.forEach(
        (section, file) ->
            settings(workspace, file).forEach(key -> names.add("setting " + section + key)));
    return names;
  }

  /** Another test holds this file to the packaged routes. */
  private static Stream<String> routes() {
    return Unchecked.get(
            () ->
                Files.readAllLines(
                    Repository.ROOT.resolve(
                        "services/acceptance/src/test/resources/permissions.txt")))
        .stream()
        .filter(line -> !line.isBlank() && !line.startsWith("#"))
        .map(line -> line.substring(0, line.indexOf('|')).strip());
  }

  /** A fixture may also list internal names, which are free to change. */
  static boolean isPublic(String name) {
    return name.startsWith("topic ")
        ? PUBLIC_TOPICS.contains(name.substring("topic ".length()))
        : !name.startsWith("store ") && !name.startsWith("group ");
  }

  private static Stream<String> words(Workspace workspace) {
    return WORDS_OF_A_COMMAND
        .matcher(workspace.run("completion").expect(0).out())
        .results()
        .flatMap(
            command ->
                Stream.of(command.group(2), command.group(3), command.group(4))
                    .flatMap(words -> Stream.of(words.replace("'", "").split(" ", -1)))
                    .filter(word -> !word.isEmpty())
                    .map(word -> command.group(1).replace('_', ' ') + " " + word));
  }

  /** The refusal lists the keys that are known. */
  private static List<String> settings(Workspace workspace, String file) {
    try (Program refused =
        workspace.startOnFreePorts(
            "serve", "--config", workspace.write("unknown.yaml", file).toString())) {
      return List.of(
          refused
              .awaitOutput("is not a known setting; those of \\S+ are (.+?)\\.?\\n")
              .group(1)
              .split(", ", -1));
    }
  }
}
