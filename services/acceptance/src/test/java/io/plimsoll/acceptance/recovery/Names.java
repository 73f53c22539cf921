package io.plimsoll.acceptance.recovery;

import io.plimsoll.acceptance.fixture.ClosedPort;
import io.plimsoll.acceptance.fixture.Kafka;
import io.plimsoll.acceptance.fixture.Program;
import io.plimsoll.acceptance.fixture.Repository;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.Unchecked;
import io.plimsoll.acceptance.fixture.Workspace;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.GroupListing;

/** Every name that state, scripts and dashboards depend on, as the packaged program gives them. */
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

  private Names() {}

  /** The topics below the prefix must be this program's own work: old ones are never removed. */
  static SortedSet<String> of(Server server, String prefix) {
    Kafka kafka = server.kafka().withPrefix(prefix);
    SortedSet<String> names = new TreeSet<>();
    kafka.partitionCounts().keySet().stream()
        .map(topic -> topic.substring(prefix.length()))
        .forEach(
            topic ->
                names.add(
                    topic.endsWith("-changelog")
                        ? "store " + topic.replace("-changelog", "")
                        : "topic " + topic));
    groups(kafka).forEach(group -> names.add("group " + group));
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

  private static Stream<String> groups(Kafka kafka) {
    try (Admin admin = kafka.admin()) {
      return Unchecked.get(() -> admin.listGroups().all().get()).stream()
          .map(GroupListing::groupId)
          .filter(group -> group.startsWith(kafka.prefix()))
          .map(group -> group.substring(kafka.prefix().length()));
    }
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
