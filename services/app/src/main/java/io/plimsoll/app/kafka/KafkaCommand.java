package io.plimsoll.app.kafka;

import static java.util.stream.Collectors.joining;

import io.plimsoll.client.json.JsonObject;
import io.plimsoll.client.output.Terminal;
import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.Labelled;
import io.plimsoll.runtime.kafka.AclEntry;
import io.plimsoll.runtime.kafka.KafkaRequirements;
import io.plimsoll.runtime.kafka.TopicSetup;
import io.plimsoll.runtime.settings.RoleName;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code plimsoll kafka}. */
@Command(
    name = "kafka",
    description = "Print the topics or the ACLs that Plimsoll needs. It asks no server.")
public final class KafkaCommand {
  private final Terminal terminal;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  public KafkaCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Command(name = "topics", description = "List every topic, with its partitions and settings.")
  void topics(
      @Option(
              names = "--partitions",
              paramLabel = "N",
              defaultValue = "" + TopicSetup.DEFAULT_PARTITIONS,
              description = "Default: ${DEFAULT-VALUE}.")
          int partitions,
      @Mixin ListingOptions options) {
    int count = new DocumentValue("--partitions", partitions).whole(1, 10_000);
    List<JsonObject> rows =
        options.requirements().topics().stream().map(it -> rowOf(it, count)).toList();
    terminal.print(
        new ShellTable(List.of("topic", "partitions", "settings"), rows), options.format());
  }

  @Command(name = "acls", description = "List what each role's account must be allowed.")
  void acls(
      @Option(names = "--role", paramLabel = "ROLE", description = "Only this role's.")
          @Nullable String only,
      @Option(names = "--create-topics", description = "Include the right to create the topics.")
          boolean createsTopics,
      @Mixin ListingOptions options) {
    KafkaRequirements requirements = options.requirements();
    List<JsonObject> rows = new ArrayList<>();
    for (RoleName role :
        only == null
            ? List.of(RoleName.values())
            : List.of(Labelled.parse("--role", only, RoleName.class))) {
      requirements.grantsOf(List.of(role), createsTopics).forEach(it -> rows.add(rowOf(role, it)));
    }
    List<String> columns = List.of("role", "operation", "resource", "pattern", "name");
    terminal.print(new ShellTable(columns, rows), options.format());
  }

  private static JsonObject rowOf(KafkaRequirements.RequiredTopic topic, int partitions) {
    String settings =
        new TreeMap<>(topic.settings())
            .entrySet().stream().map(it -> it.getKey() + "=" + it.getValue()).collect(joining(" "));
    return JsonObject.empty()
        .with("topic", topic.name())
        .with("partitions", partitions)
        .with("settings", settings);
  }

  private static JsonObject rowOf(RoleName role, AclEntry grant) {
    return JsonObject.empty()
        .with("role", role.label())
        .with("operation", grant.operationLabel())
        .with("resource", grant.resourceLabel())
        .with("pattern", grant.prefixed() ? "prefixed" : "literal")
        .with("name", grant.name());
  }
}
