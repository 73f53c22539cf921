package io.plimsoll.client;

import io.plimsoll.client.anomalies.AnomaliesCommand;
import io.plimsoll.client.apply.ApplyCommand;
import io.plimsoll.client.apply.ExportCommand;
import io.plimsoll.client.backups.BackupCommand;
import io.plimsoll.client.backups.RestoreCommand;
import io.plimsoll.client.command.CommandContext;
import io.plimsoll.client.command.ExitCode;
import io.plimsoll.client.deadletters.DeadLettersCommand;
import io.plimsoll.client.deadletters.ResendCommand;
import io.plimsoll.client.deliveries.DeliveriesCommand;
import io.plimsoll.client.deliveries.NotifyCommand;
import io.plimsoll.client.lineage.LineageCommand;
import io.plimsoll.client.loads.LoadCommand;
import io.plimsoll.client.operations.AbortCommand;
import io.plimsoll.client.operations.BackfillCommand;
import io.plimsoll.client.operations.ImportCommand;
import io.plimsoll.client.operations.ProfileCommand;
import io.plimsoll.client.operations.RebaselineCommand;
import io.plimsoll.client.operations.ScanCommand;
import io.plimsoll.client.operations.SyncCommand;
import io.plimsoll.client.output.Terminal;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** Assembles the command line. */
public final class Commands {
  private Commands() {}

  /**
   * Adds the client's commands to those of {@code rootCommand}. Whatever any of them throws becomes
   * one line on standard error and exit code 2, so that 1 only ever means "blocked by a check".
   */
  public static CommandLine commandLine(Object rootCommand, ProcessEnvironment environment) {
    return commandLine(rootCommand, environment, context -> List.of());
  }

  /** The same, with {@code more} commands that need the context. */
  public static CommandLine commandLine(
      Object rootCommand,
      ProcessEnvironment environment,
      Function<CommandContext, List<Object>> more) {
    return assemble(
        rootCommand,
        environment,
        context -> Stream.concat(more.apply(context).stream(), all(context).stream()).toList());
  }

  /** Knows only {@code load}, for which pipelines wait: picocli is slow to look a command over. */
  public static CommandLine loadAlone(ProcessEnvironment environment) {
    return assemble(
        CommandSpec.create().name("plimsoll"),
        environment,
        context -> List.of(new LoadCommand(context)));
  }

  private static CommandLine assemble(
      Object rootCommand,
      ProcessEnvironment environment,
      Function<CommandContext, List<Object>> commands) {
    Terminal terminal =
        new Terminal(environment.out(), environment.err(), environment.interactive());
    CommandContext context =
        new CommandContext(
            terminal, environment.clock(), new ServerDiscovery(environment.variables()));
    ErrorHandler errorHandler = new ErrorHandler(terminal);
    CommandLine root = new CommandLine(rootCommand);
    commands.apply(context).forEach(root::addSubcommand);
    // A setting reaches only the subcommands that were added before it.
    return root.setOut(environment.out())
        .setErr(environment.err())
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setParameterExceptionHandler(errorHandler)
        .setExitCodeExceptionMapper(fault -> ExitCode.INCONCLUSIVE.code())
        .setExecutionStrategy(errorHandler);
  }

  private static List<Object> all(CommandContext context) {
    return List.of(
        new ApplyCommand(context),
        new ExportCommand(context),
        new LoadCommand(context),
        new ScanCommand(context),
        new SyncCommand(context),
        new ProfileCommand(context),
        new AbortCommand(context),
        new ImportCommand(context),
        new BackfillCommand(context),
        new RebaselineCommand(context),
        new AnomaliesCommand(context),
        new LineageCommand(context),
        new DeliveriesCommand(context),
        new NotifyCommand(context),
        new CommandLine(new DeadLettersCommand(context)).addSubcommand(new ResendCommand(context)),
        new BackupCommand(context),
        new RestoreCommand(context));
  }
}
