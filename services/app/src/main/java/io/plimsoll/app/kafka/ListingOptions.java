package io.plimsoll.app.kafka;

import io.plimsoll.client.output.OutputFormat;
import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.runtime.kafka.KafkaRequirements;
import io.plimsoll.runtime.settings.KafkaSettings;
import io.plimsoll.schemas.PublicTopic;
import picocli.CommandLine.Option;

/** The options that {@code kafka topics} and {@code kafka acls} share. */
final class ListingOptions {
  @Option(names = "--topic-prefix", paramLabel = "PREFIX", description = "Default: plimsoll.")
  private String prefix = PublicTopic.DEFAULT_PREFIX;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FORMAT",
      description = "table (the default), json or csv.")
  private OutputFormat format = OutputFormat.TABLE;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  KafkaRequirements requirements() {
    return RoleTopicAccess.requirements(
        KafkaSettings.prefix(new DocumentValue("--topic-prefix", prefix)));
  }

  OutputFormat format() {
    return format;
  }
}
