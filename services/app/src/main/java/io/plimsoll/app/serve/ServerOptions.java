package io.plimsoll.app.serve;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * The flags that {@code serve}, {@code watch} and {@code demo} share. Each value overrides one
 * setting.
 */
public final class ServerOptions {
  @Option(
      names = "--data-dir",
      paramLabel = "FOLDER",
      description = "Where to keep data. Default: below ~/.plimsoll.")
  private @Nullable Path dataDir;

  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      description = "The address on which HTTP listens. Default: 127.0.0.1.")
  private @Nullable String host;

  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "The HTTP port, or 0 for any. Default: 8080.")
  private @Nullable Integer port;

  @Option(
      names = "--kafka-port",
      paramLabel = "PORT",
      description = "The embedded broker's port, or 0 for any. Default: 9092.")
  private @Nullable Integer kafkaPort;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  public Optional<Path> dataDir() {
    return Optional.ofNullable(dataDir).map(Path::toAbsolutePath);
  }

  public Map<String, String> overrides() {
    Map<String, String> settings = new HashMap<>();
    dataDir().ifPresent(it -> settings.put("plimsoll.data-dir", it.toString()));
    Optional.ofNullable(host).ifPresent(it -> settings.put(ConfigLoader.HTTP_HOST, it));
    Optional.ofNullable(port).ifPresent(it -> settings.put(ConfigLoader.HTTP_PORT, it.toString()));
    Optional.ofNullable(kafkaPort)
        .ifPresent(it -> settings.put("plimsoll.kafka-port", it.toString()));
    return settings;
  }
}
