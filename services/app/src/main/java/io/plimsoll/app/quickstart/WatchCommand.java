package io.plimsoll.app.quickstart;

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
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code plimsoll watch}. */
@Command(
    name = "watch",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = {
      "Start a server that watches every table of one datastore, with no check to write.",
      DatastoreOptions.SIGN_IN_HELP
    })
public final class WatchCommand implements Callable<Integer> {
  @Mixin private DatastoreOptions datastoreOptions = new DatastoreOptions();
  @Mixin private NotifyOptions notify = new NotifyOptions();

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "Further settings, as for 'serve'.")
  private @Nullable Path config;

  @Mixin private ServerOptions serverOptions = new ServerOptions();

  @Override
  public Integer call() throws IOException {
    ProcessEnvironment environment = ProcessEnvironment.ofProcess();
    GivenDatastore datastore = datastoreOptions.datastore(environment.variables());
    StarterChecks checks =
        new StarterChecks(datastore.name(), datastoreOptions.zone(), datastoreOptions.fileFormat());
    Map<String, String> settings = serverOptions.overrides();
    settings.putAll(datastore.settings());
    settings.putAll(notify.settings(environment.variables()));
    settings.put("plimsoll.roles", "");
    // Two databases that are watched in turn must not share a history.
    Path dataDir =
        LocalServers.home(environment.variables()).resolve("watch").resolve(datastore.id());
    ConfigLoader configuration = ConfigLoader.load(config, settings, dataDir);
    DoctorReport report =
        DoctorReport.of(
            configuration.settings().datastores(), datastore.name(), environment.clock());
    // One that was watched before may only be down for now.
    if (!report.couldConnect() && !Files.exists(configuration.settings().dataDir())) {
      throw new InvalidInputException("", report.found().get(0).detail());
    }
    report.problems().table().forEach(environment.terminal()::note);
    try (DataFolder folder = DataFolder.open(configuration.settings().dataDir())) {
      return new ServerProcess(configuration, folder, environment)
          .run(
              client -> {
                WatchSetup setup = new WatchSetup(client, checks, folder.path());
                setup.routeAlerts(notify.isOn());
                setup.run(datastoreOptions.hasSettings());
                new PeriodicSync(client, datastore.name(), environment.clock()).start();
              });
    }
  }
}
