package io.plimsoll.app.quickstart;

import io.plimsoll.app.serve.ConfigLoader;
import io.plimsoll.client.command.ClientCommand;
import io.plimsoll.client.command.ExitCode;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.datastores.Diagnostic;
import io.plimsoll.runtime.settings.DatastoreSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code plimsoll doctor}. */
@Command(
    name = "doctor",
    description = {
      "Test that a datastore gives Plimsoll right answers, and show the account's rights. It needs no server, and reads no table's rows.",
      DatastoreOptions.SIGN_IN_HELP
    })
public final class DoctorCommand extends ClientCommand {

  private static final Path USUAL_CONFIG = Path.of("plimsoll.yaml");

  /** For a URL or a path, so that it takes on no configured datastore's password. */
  private static final String GIVEN = "given-to-doctor";

  private final Map<String, String> variables;

  @Parameters(
      paramLabel = "DATASTORE",
      description = "Its name in the configuration, or a JDBC URL, a folder or s3://bucket/prefix.")
  private String datastore = "";

  @Option(
      names = "--config",
      paramLabel = "FILE",
      defaultValue = "${env:PLIMSOLL_CONFIG}",
      description = "The server's configuration. Default: plimsoll.yaml, if it is there.")
  private @Nullable Path config;

  @Option(names = "--dialect", paramLabel = "NAME", description = DatastoreOptions.DIALECT_HELP)
  private @Nullable String dialect;

  public DoctorCommand(Map<String, String> variables) {
    this.variables = variables;
  }

  @Override
  public Integer call() throws IOException {
    boolean isName = !datastore.matches("(?s).*[:/].*");
    Path file =
        config == null && isName && Files.isRegularFile(USUAL_CONFIG) ? USUAL_CONFIG : config;
    DatastoreSettings settings = ConfigLoader.datastores(file, Map.of());
    String name = datastore;
    if (settings.access().containsKey(name)) {
      settings =
          dialect == null
              ? settings
              : ConfigLoader.datastores(
                  file, Map.of("plimsoll.datastores." + name + ".dialect", dialect));
    } else if (!isName || Files.isDirectory(Path.of(name))) {
      GivenDatastore given = new GivenDatastore(datastore, GIVEN, dialect, variables);
      name = given.name();
      settings = ConfigLoader.datastores(file, given.settings());
    }
    DoctorReport report;
    try {
      report = DoctorReport.of(settings, name, context().clock());
    } catch (InvalidInputException e) {
      throw new InvalidInputException(
          "", String.valueOf(e.getMessage()).replace("plimsoll.datastores." + GIVEN + ".", "The "));
    }
    print(report);
    return (report.has(Diagnostic.Status.FAILED) ? ExitCode.INCONCLUSIVE : ExitCode.OK).code();
  }
}
