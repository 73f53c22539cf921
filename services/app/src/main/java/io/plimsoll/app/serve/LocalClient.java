package io.plimsoll.app.serve;

import io.plimsoll.catalog.users.SignInLink;
import io.plimsoll.client.Commands;
import io.plimsoll.client.ProcessEnvironment;
import io.plimsoll.client.http.ApiClient;
import io.plimsoll.client.http.ServerAddress;
import io.plimsoll.client.output.Terminal;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Model.CommandSpec;

/** Runs the client's commands against the server of this process, as its admin. */
public final class LocalClient {
  private final URI url;
  private final String token;
  private final boolean showsSignIn;
  private final ProcessEnvironment process;
  private final ApiClient api;

  /** A token that the operator chose must not reach a log, even as a link that signs in. */
  LocalClient(URI url, String token, boolean showsSignIn, ProcessEnvironment process) {
    this.url = url;
    this.token = token;
    this.showsSignIn = showsSignIn;
    this.process = process;
    this.api = new ApiClient(new ServerAddress(url, () -> Optional.of(token)), note -> {});
  }

  public ApiClient api() {
    return api;
  }

  public Terminal terminal() {
    return process.terminal();
  }

  public String consoleLink() {
    return showsSignIn ? signInLink() : url + "/";
  }

  public String signInLink() {
    return url + SignInLink.path(token, process.clock().instant());
  }

  /** Returns the command's exit code. */
  public int run(String... arguments) {
    return execute(process.out(), arguments);
  }

  /** Shows only the command's progress, warnings and errors. */
  public int runSilently(String... arguments) {
    return execute(new PrintWriter(Writer.nullWriter()), arguments);
  }

  private int execute(PrintWriter out, String... arguments) {
    ProcessEnvironment environment =
        new ProcessEnvironment(
            Map.of("PLIMSOLL_URL", url.toString(), "PLIMSOLL_TOKEN", token),
            out,
            process.err(),
            process.clock(),
            process.interactive());
    return Commands.commandLine(CommandSpec.create().name("plimsoll"), environment)
        .execute(arguments);
  }
}
