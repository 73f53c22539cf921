package io.plimsoll.app.demo;

import io.plimsoll.app.serve.ConfigLoader;
import io.plimsoll.app.serve.DataFolder;
import io.plimsoll.app.serve.ServerOptions;
import io.plimsoll.app.serve.ServerProcess;
import io.plimsoll.client.LocalServers;
import io.plimsoll.client.ProcessEnvironment;
import io.plimsoll.core.input.InvalidInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.Utils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The {@code demo} command. */
@Command(
    name = "demo",
    description =
        "Run everything embedded, with sample data and faults to look at. Each run starts afresh.")
public final class DemoCommand implements Callable<Integer> {
  private static final String MARKER = "demo";

  @Mixin private ServerOptions options = new ServerOptions();

  @Override
  public Integer call() throws IOException {
    ProcessEnvironment environment = ProcessEnvironment.ofProcess();
    Path dataDir =
        options
            .dataDir()
            .orElse(LocalServers.home(environment.variables()).resolve("demo"))
            .toAbsolutePath();
    // The demo empties its folder, so it takes only one that it made itself, or an empty one.
    if (!Files.exists(dataDir.resolve(MARKER).resolve(SampleShop.CHECKS))
        && !contents(dataDir).isEmpty()) {
      throw new InvalidInputException(
          "--data-dir", "must be empty or an earlier demo's, and " + dataDir + " is neither");
    }
    SampleShop shop = new SampleShop(dataDir.resolve(MARKER), environment.clock());
    Map<String, String> settings = options.overrides();
    settings.putAll(shop.settings());
    settings.put("plimsoll.data-dir", dataDir.toString());
    // A variable that is meant for a real server must not send sample data to its broker or
    // catalog.
    List.of(
            "kafka.bootstrap.servers",
            "plimsoll.catalog.url",
            "plimsoll.registry.url",
            "plimsoll.registry.username",
            "plimsoll.registry.password",
            "plimsoll.registry.serializer",
            "plimsoll.registry.deserializer",
            "plimsoll.roles")
        .forEach(name -> settings.put(name, ""));
    ConfigLoader configuration = ConfigLoader.load(null, settings, dataDir);
    try (DataFolder folder = DataFolder.open(dataDir)) {
      for (Path old : contents(dataDir)) {
        Utils.delete(old.toFile());
      }
      shop.write();
      return new ServerProcess(configuration, folder, environment)
          .run(client -> new DemoScript(shop, environment, client).run());
    }
  }

  private static List<Path> contents(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.filter(entry -> !entry.endsWith(DataFolder.LOCK_FILE)).toList();
    }
  }
}
