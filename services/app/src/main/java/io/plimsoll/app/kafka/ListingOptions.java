package io.plimsoll.app.kafka;

import io.plimsoll.client.output.Format;
import io.plimsoll.core.input.Value;
import io.plimsoll.runtime.kafka.Requirements;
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
  private Format format = Format.TABLE;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  Requirements requirements() {
    return Footprints.requirements(KafkaSettings.prefix(new Value("--topic-prefix", prefix)));
  }

  Format format() {
    return format;
  }
}
