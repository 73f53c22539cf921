package io.plimsoll.client;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.client.FakeServer.Reply;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine.Command;

class ErrorHandlerTest extends CommandFixture {
  @Command(name = "plimsoll")
  static final class Broken {
    @Command
    void exception() {
      throw new IllegalStateException("two\nlines");
    }

    @Command
    void error() {
      exhaust();
    }

    private static void exhaust() {
      throw new StackOverflowError();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "lod                              | Did you mean load?",
        "load                             | See 'plimsoll load --help'",
        "load orders                      | must be DATASTORE/CONTAINER",
        "load a/\uFFFD                    | LC_ALL",
        "load a/b --total-rows -1         | --total-rows must not be negative",
        "load a/b --total-rows many       | --total-rows must be a number",
        "load a/b --at yesterday          | --at must be a time with its zone",
        "load a/b --business-date 3/4     | --business-date must be a date",
        "scan a --category size           | --category must be one of metadata, data_integrity",
        "sync a/b                         | A sync covers a whole datastore",
        "abort seven                      | id must be a whole number",
        "load a/b --timeout soon          | --timeout must be above zero",
        "load a/b --timeout 0             | --timeout must be above zero",
        "load a/b --output xml            | --output",
        "scan a/                          | must be DATASTORE/CONTAINER",
        "anomalies --status closed        | --status must be one of open, archived, Active",
        "apply nowhere.yaml               | nowhere.yaml does not exist",
        "import a/b c.csv --date-format x | --date-format must be like",
      })
  void badUsageIsOneLineAndSendsNothing(String arguments, String message) {
    assertThat(run(arguments)).isEqualTo(2);

    assertThat(err.text()).contains(message).hasLineCount(1);
    assertThat(out.text()).isEmpty();
    assertThat(server.received()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "422 | {`detail`:`datastore is unknown`} | error: datastore is unknown",
        "500 | {`detail`:`It broke`}             | error: It broke",
        "401 | {`detail`:`Wrong token`}          | refused the token. Set PLIMSOLL_TOKEN",
        "307 | Moved                             | redirect",
        "404 | <html>                            | Check PLIMSOLL_URL",
        "200 | <html>                            | Check PLIMSOLL_URL",
        "200 | {`outcome`:`passed`,`results`:[   | Check PLIMSOLL_URL",
        "200 | {`outcome`:`passed`,`results`:[]} | blocked is missing",
      })
  void anAnswerThatIsNoVerdictIsOneLineAndNeverPasses(int status, String body, String message) {
    server.on("POST /api/loads", new Reply(status, body));

    assertThat(run("load partner/orders --wait")).isEqualTo(2);

    assertThat(err.text()).contains(message).hasLineCount(1);
    assertThat(server.received()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"load a/b --wait", "scan a", "anomalies", "anomalies --follow"})
  void aServerMissingAtFirstContactIsNotWaitedFor(String arguments) {
    server.close();

    assertThat(run(arguments)).isEqualTo(2);
    assertThat(err.text()).contains("plimsoll serve").hasLineCount(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"exception", "error"})
  void anUnexpectedFailureIsNeverExitCodeOne(String command) {
    assertThat(Commands.commandLine(new Broken(), environment()).execute(command)).isEqualTo(2);
    assertThat(err.text()).startsWith("error: Unexpected failure").hasLineCount(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"apply", "load", "scan", "sync", "profile", "abort", "import", "anomalies"})
  void everyCommandHasHelp(String command) {
    assertThat(run(command + " --help")).isZero();
    assertThat(out.text()).contains("Usage: plimsoll " + command, "--output", "Exit codes");
  }

  @Test
  void anArgumentThatStartsWithAtNamesNoFile() throws IOException {
    assertThat(run("load @" + file("arguments", "--help"))).isEqualTo(2);
    assertThat(out.text()).isEmpty();
  }
}
