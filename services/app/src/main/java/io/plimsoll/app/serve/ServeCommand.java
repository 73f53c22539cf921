package io.plimsoll.app.serve;

import io.plimsoll.client.LocalServers;
import io.plimsoll.client.ProcessEnvironment;
import io.plimsoll.core.input.Labelled;
import io.plimsoll.runtime.settings.RoleName;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The {@code serve} command. */
@Command(
    name = "serve",
    description =
        "Run the services, with an embedded Kafka broker and SQLite unless others are configured.")
public final class ServeCommand implements Callable<Integer> {
  @Option(
      names = "--config",
      paramLabel = "FILE",
      defaultValue = "${env:PLIMSOLL_CONFIG}",
      description = "A YAML or properties file of datastores and settings.")
  private @Nullable Path config;

  @Option(
      names = "--role",
      paramLabel = "ROLE",
      completionCandidates = RoleLabels.class,
      description = "Run only this service: ${COMPLETION-CANDIDATES}. May be repeated.")
  private List<String> roles = new ArrayList<>();

  @Mixin private ServerOptions options = new ServerOptions();

  @Override
  public Integer call() {
    ProcessEnvironment environment = ProcessEnvironment.ofProcess();
    Map<String, String> overrides = options.overrides();
    if (!roles.isEmpty()) {
      roles.forEach(
          role ->
              Stream.of(role.split(",", -1))
                  .forEach(name -> Labelled.parse("--role", name, RoleName.class)));
      overrides.put("plimsoll.roles", String.join(",", roles));
    }
    Path dataDir = LocalServers.home(environment.variables()).resolve("data");
    ConfigLoader configuration = ConfigLoader.load(config, overrides, dataDir);
    try (DataFolder folder = DataFolder.open(configuration.settings().dataDir())) {
      return new ServerProcess(configuration, folder, environment).run(client -> {});
    }
  }

  /** The roles, for the help text. */
  static final class RoleLabels implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Stream.of(RoleName.values()).map(RoleName::label).iterator();
    }
  }
}
