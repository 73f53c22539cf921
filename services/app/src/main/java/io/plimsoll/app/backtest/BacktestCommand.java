package io.plimsoll.app.backtest;

import static java.time.ZoneOffset.UTC;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.plimsoll.checkfile.CheckFile;
import io.plimsoll.checkfile.definitions.CheckSpec;
import io.plimsoll.client.command.Arguments;
import io.plimsoll.client.command.ClientCommand;
import io.plimsoll.client.command.ExitCode;
import io.plimsoll.client.history.SeriesFile;
import io.plimsoll.client.http.ServerException;
import io.plimsoll.core.checks.Assertion;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.spelling.DateOrder;
import io.plimsoll.core.verdicts.Backtest;
import io.plimsoll.core.verdicts.DayResult;
import io.plimsoll.runtime.schedules.Holidays;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code plimsoll backtest}. */
@Command(
    name = "backtest",
    description = {
      "Show how a check would have judged past days. Nothing is recorded or raised.",
      "A file needs no server."
    })
public final class BacktestCommand extends ClientCommand {
  @Parameters(
      paramLabel = "FILE.csv|DATASTORE/CONTAINER",
      description =
          "A file with the columns date, rows_added or value, and perhaps series; or a container, for its stored history.")
  private String source = "";

  @Option(
      names = "--check",
      paramLabel = "FILE.yaml",
      description =
          "A check, a list of checks or a file for 'apply'. Default: the container's auto check, or else dynamicThreshold on the row count.")
  private @Nullable Path checkFile;

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "Chooses among the checks, by a check's name or its container's.")
  private List<String> names = new ArrayList<>();

  @Option(names = "--series", paramLabel = "NAME", description = "Only this series of the file.")
  private @Nullable String only;

  @Option(
      names = "--date-format",
      paramLabel = "FORMAT",
      description = "The order of dates like 03/04/2026, such as dd/MM/yyyy or MM/dd/yyyy.")
  private @Nullable String dateFormat;

  @Option(
      names = "--stored",
      description = "A container is meant, though a file has the same path.")
  private boolean stored;

  @Override
  public Integer call() {
    if (checkFile == null && !names.isEmpty()) {
      throw new InvalidInputException("--name", "needs --check");
    }
    ContainerName container = stored || namesContainer() ? Arguments.container(source) : null;
    if (container != null && (only != null || dateFormat != null)) {
      throw new InvalidInputException(
          only != null ? "--series" : "--date-format",
          "is for a file, and " + Text.quoted(source) + " was taken for a container");
    }
    Optional<CheckFile.Entry> given =
        Optional.ofNullable(checkFile).map(file -> CheckSelector.from(file, names, container));
    print(
        container == null
            ? ofFile(given.orElseGet(CheckSelector::standard))
            : ofContainer(container, given));
    return ExitCode.OK.code();
  }

  private boolean namesContainer() {
    return source.matches("[^./~][^/]*/.+") && !Files.isRegularFile(Path.of(source));
  }

  private BacktestReport ofContainer(ContainerName container, Optional<CheckFile.Entry> given) {
    try {
      ServerBacktest server = ServerBacktest.of(api(), container);
      CheckSpec check =
          given
              .map(CheckFile.Entry::spec)
              .or(server::autoCheck)
              .orElseGet(() -> CheckSelector.standard().spec());
      return new BacktestReport(check, Map.of(container.toString(), server.judge(check)));
    } catch (ServerException e) {
      throw stored || !source.endsWith(".csv")
          ? e
          : new ServerException(
              "There is no file %s, so it was taken for a container. %s"
                  .formatted(Text.quoted(source), e.getMessage()));
    }
  }

  private BacktestReport ofFile(CheckFile.Entry check) {
    Assertion assertion = check.spec().rule().assertion();
    Backtest.requireSupported(assertion.series());
    SeriesFile file =
        SeriesFile.read(
            Path.of(source),
            assertion.series().metric(),
            dateFormat == null ? null : DateOrder.ofFormat("--date-format", dateFormat),
            LocalDate.ofInstant(context().clock().instant(), UTC));
    file.notes().forEach(terminal()::warning);
    if (only != null && !file.series().containsKey(only)) {
      throw new InvalidInputException(
          "--series",
          "must be one of the file's: "
              + Text.shortened(String.join(", ", file.series().keySet())));
    }
    List<String> wanted = only == null ? List.copyOf(file.series().keySet()) : List.of(only);
    return new BacktestReport(
        check.spec(),
        wanted.parallelStream()
            .collect(
                toMap(
                    name -> name,
                    name -> judge(check, file, name),
                    (first, again) -> first,
                    LinkedHashMap::new)));
  }

  private List<DayResult> judge(CheckFile.Entry check, SeriesFile file, String name) {
    terminal().showProgress("Judging " + Text.shortened(name, 60));
    SortedMap<LocalDate, Optional<BigDecimal>> days = requireNonNull(file.series().get(name));
    BusinessCalendar businessCalendar =
        Holidays.businessCalendarOf(
            check.settings().timeZone(),
            check.quietPeriods(),
            days.firstKey().getYear(),
            days.lastKey().getYear());
    LocalBacktest replay =
        new LocalBacktest(
            new ContainerName("file", Text.shortened(name)),
            check.spec().rule().assertion(),
            businessCalendar);
    return file.added() ? replay.ofRowsAdded(days) : replay.ofValues(days);
  }
}
