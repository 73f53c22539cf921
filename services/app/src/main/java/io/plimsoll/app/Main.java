package io.plimsoll.app;

import io.plimsoll.app.backtest.BacktestCommand;
import io.plimsoll.app.demo.DemoCommand;
import io.plimsoll.app.drivers.DriverCommand;
import io.plimsoll.app.kafka.KafkaCommand;
import io.plimsoll.app.quickstart.DoctorCommand;
import io.plimsoll.app.quickstart.TryCommand;
import io.plimsoll.app.quickstart.WatchCommand;
import io.plimsoll.app.serve.ServeCommand;
import io.plimsoll.client.Commands;
import io.plimsoll.client.ProcessEnvironment;
import io.quarkus.runtime.annotations.QuarkusMain;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The entry point. Only {@code watch}, {@code serve} and {@code demo} go on to start Quarkus. */
@QuarkusMain
@Command(
    name = "plimsoll",
    mixinStandardHelpOptions = true,
    versionProvider = Version.class,
    description = "Tells a data team, within a second of a load finishing, whether it looks right.",
    subcommands = {
      WatchCommand.class,
      DemoCommand.class,
      ServeCommand.class,
      CompletionCommand.class
    })
public final class Main {
  Main() {}

  public static void main(String... arguments) {
    TemporaryFolder.claim();
    ProcessEnvironment environment = ProcessEnvironment.ofProcess();
    boolean loads = arguments.length > 0 && arguments[0].equals("load");
    System.exit(
        (loads ? Commands.loadAlone(environment) : commandLine(environment)).execute(arguments));
  }

  public static CommandLine commandLine(ProcessEnvironment environment) {
    return Commands.commandLine(
        new Main(),
        environment,
        new TryCommand(environment.variables()),
        new DoctorCommand(environment.variables()),
        new DriverCommand(environment.terminal()),
        new BacktestCommand(),
        new KafkaCommand(environment.terminal()));
  }
}
