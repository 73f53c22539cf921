package io.plimsoll.app.kafka;

import static java.util.stream.Collectors.joining;

import io.plimsoll.client.command.Context;
import io.plimsoll.client.json.Document;
import io.plimsoll.core.input.Labelled;
import io.plimsoll.core.input.Unquoted;
import io.plimsoll.core.input.Value;
import io.plimsoll.runtime.kafka.Grant;
import io.plimsoll.runtime.kafka.Requirements;
import io.plimsoll.runtime.kafka.TopicSetup;
import io.plimsoll.runtime.roles.RoleName;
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
  private final Context context;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  public KafkaCommand(Context context) {
    this.context = context;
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
    int count = new Value("--partitions", partitions).whole(1, 10_000);
    List<Document> rows =
        options.requirements().topics().stream().map(it -> rowOf(it, count)).toList();
    context
        .terminal()
        .print(new Listing(List.of("topic", "partitions", "settings"), rows), options.format());
  }

  @Command(name = "acls", description = "List what each role's account must be allowed.")
  void acls(
      @Option(names = "--role", paramLabel = "ROLE", description = "Only this role's.")
          @Nullable String only,
      @Option(names = "--create-topics", description = "Include the right to create the topics.")
          boolean createsTopics,
      @Mixin ListingOptions options) {
    Requirements requirements = options.requirements();
    List<Document> rows = new ArrayList<>();
    for (RoleName role :
        only == null
            ? List.of(RoleName.values())
            : List.of(Labelled.parse("--role", only, RoleName.class))) {
      requirements.grantsOf(List.of(role), createsTopics).forEach(it -> rows.add(rowOf(role, it)));
    }
    List<String> columns = List.of("role", "operation", "resource", "pattern", "name");
    context.terminal().print(new Listing(columns, rows), options.format());
  }

  private static Document rowOf(Requirements.RequiredTopic topic, int partitions) {
    String settings =
        new TreeMap<>(topic.settings())
            .entrySet().stream().map(it -> it.getKey() + "=" + it.getValue()).collect(joining(" "));
    return Document.empty()
        .with("topic", topic.name())
        .with("partitions", new Unquoted(String.valueOf(partitions)))
        .with("settings", settings);
  }

  private static Document rowOf(RoleName role, Grant grant) {
    return Document.empty()
        .with("role", role.label())
        .with("operation", grant.operationLabel())
        .with("resource", grant.resourceLabel())
        .with("pattern", grant.prefixed() ? "prefixed" : "literal")
        .with("name", grant.name());
  }
}
