package io.plimsoll.app;

import static java.time.ZoneOffset.UTC;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.checkfile.CheckFile;
import io.plimsoll.client.files.TextFile;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.rules.RuleType;
import io.plimsoll.testing.TestDatabase;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TryCommandTest {
  private static final LocalDate TODAY = LocalDate.ofInstant(Console.NOW, UTC);

  @TempDir Path folder;
  private Path lake;

  @BeforeEach
  void createLake() throws IOException {
    lake = Files.createDirectory(folder.resolve("lake"));
  }

  private void write(String file, String text) throws IOException {
    Files.writeString(lake.resolve(file), text);
  }

  /** Forty rows a day from 60 days ago, none 10 days ago, and one so far today. */
  private static String rows(int lastDaysAgo, Function<LocalDate, String> row) {
    return IntStream.rangeClosed(lastDaysAgo, 60)
        .filter(ago -> ago != 10)
        .mapToObj(ago -> row.apply(TODAY.minusDays(ago)).repeat(ago == 0 ? 1 : 40))
        .collect(joining());
  }

  @Test
  void itFindsEachTablesTimeColumnAndItsIncidents() throws IOException {
    write(
        "orders.csv",
        "birth_date,updated_at,delivery,createdAt\n"
            + rows(
                0,
                day -> "1980-01-01,%s,%s,%sT01:00:00Z\n".formatted(TODAY, day.plusDays(20), day)));
    write("bookings.csv", "arrival,booked\n" + rows(0, day -> day.plusDays(20) + "," + day + "\n"));
    write("dead.csv", "id,day\n" + rows(21, day -> "1," + day + "\n"));
    write("ledger.csv", "id,day\n" + rows(20, day -> "1," + day + "\n"));
    write("people.csv", "name,birth_date\nAda,1980-01-01\n");
    write("broken.parquet", "not Parquet");
    Console console = Console.run("try", lake);
    assertThat(console.out().lines().filter(line -> !line.isEmpty()))
        .as(console.err())
        .containsExactly(
            "bookings.csv: 2,361 rows. A stream, by booked.",
            "  2026-04-10  bookings.csv got 0 rows for Fri 10 Apr; a Friday brings 40.",
            "dead.csv: 1,600 rows. Loaded nightly with new rows, by day.",
            "  2026-04-20  dead.csv got 0 rows for Tue 31 Mar; a Tuesday brings 40.",
            "ledger.csv: 1,640 rows. It has had no rows since 2026-03-31, by day. That ends a month, so it is taken to be loaded a month at a time.",
            "orders.csv: 2,361 rows. Loaded nightly with the day before's rows, by createdAt.",
            "  2026-04-10  orders.csv got 0 rows for Fri 10 Apr; a Friday brings 40.",
            "people.csv: 1 row. It has no time column, so it is guarded against gross changes of its size.",
            "Found 3 likely incidents in 5 tables, and skipped 1.");
    assertThat(console.err()).contains("Skipped broken.parquet. ");
  }

  @Test
  void itJudgesAFolderOfExportsAndNamesTheSettingThatOneNeeds() throws IOException {
    write(
        "de.csv", "Umsatz\n\nDatum;Betrag\n" + rows(1, "%1$td.%1$tm.%1$tY;1.234,50\n"::formatted));
    write("us.txt", rows(1, "%1$tm/%1$td/%1$ty 6:00 AM\t\\N\n"::formatted));
    write("at.jsonl", rows(1, "{\"at\": \"%s 06:00:00 UTC\"}\n"::formatted));
    write("short.csv", "id,day\n1,03/04/2026\n");
    Files.writeString(
        lake.resolve("win.csv"),
        "day,city\n" + rows(1, "%s,Köln\n"::formatted),
        Charset.forName("windows-1252"));

    Console console = Console.run("try", lake);

    assertThat(console.out())
        .contains("de.csv got 0 rows for Fri 10 Apr", "us.txt got 0 rows for Fri 10 Apr")
        .contains("at.jsonl got 0 rows for Fri 10 Apr", "give file_format a time_format");
    assertThat(console.err()).contains("Skipped win.csv", "{encoding: windows-1252}");

    Path file = folder.resolve("checks.yaml");
    assertThat(
            Console.run(
                    "try",
                    lake,
                    "--file-format",
                    "encoding=windows-1252",
                    "--file-format",
                    "{time_format: MM/dd/yyyy}",
                    "--write",
                    file)
                .out())
        .contains("win.csv got 0 rows for Fri 10 Apr", "the day of 2026-03-04");
    assertThat(file)
        .content()
        .contains("file_format: {encoding: windows-1252, time_format: MM/dd/yyyy}");
  }

  @Test
  void itsChecksReadBackAsTheyStandAndAreNeverOverwritten() throws IOException {
    String name = "#a: \"b\" 'é' %s.csv";
    write(name, "id,\"no: \"\"at\"\" #\"\n" + rows(0, day -> "1," + day + "\n"));
    Path file = folder.resolve("checks.yaml");
    assertThat(Console.run("try", lake, "--write", file).err())
        .contains("./plimsoll backfill lake");
    assertThat(Console.run("try", lake, "--write", file).err()).contains("exists already");
    String yaml = TextFile.read(file);
    assertThat(CheckFile.read("checks.yaml", yaml))
        .singleElement()
        .satisfies(check -> assertThat(check.spec().rule().type()).isEqualTo(RuleType.AUTO));

    String withExamples =
        yaml.replaceAll(
            "(?m)^( *)# (exclude:|routes:|- name:|  (time_column|checks|  - |- ))", "$1$2");
    assertThat(CheckFile.read("checks.yaml", withExamples))
        .filteredOn(check -> check.spec().blocking())
        .map(CheckFile.Entry::container)
        .containsExactly(new ContainerName("lake", name));
  }

  @Test
  void textTimesInSqliteCountAndASlowTableIsSkipped() throws SQLException {
    String url = "jdbc:sqlite:" + folder.resolve("shop.db");
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE TABLE visits (page TEXT, t TEXT)");
      statement.execute(
          "INSERT INTO visits VALUES "
              + rows(0, day -> "('home', '" + day + " 01:00:00'),")
              + "('home', NULL)");
      statement.execute(
          "CREATE VIEW endless AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT t AS created_at FROM n, visits WHERE i + length(t) < 0");
    }
    Console console = Console.run("try", url, "--timeout", "3s", "-o", "csv");
    assertThat(console.out()).as(console.err()).contains("visits,t,2026-04-10,0,40,");
    assertThat(console.err()).contains("endless. It took longer than 3s");
  }

  @Test
  void aPasswordIsNeitherPrintedNorWritten() throws SQLException {
    try (TestDatabase database = TestDatabase.create();
        Connection connection = DriverManager.getConnection(database.ownerUrl());
        Statement statement = connection.createStatement()) {
      statement.execute(
          "CREATE TABLE orders AS SELECT generate_series(timestamptz '2026-03-01Z', '2026-04-20Z', '1 hour') AS created_at");
      Path file = folder.resolve("checks.yaml");
      Console console =
          Console.run("try", database.ownerUrl() + "&sslpassword=hunter2", "--write", file);
      assertThat(console + TextFile.read(file))
          .contains("${WAREHOUSE_URL}", "warehouse/public.orders")
          .doesNotContain("hunter2");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "postgres://ada:hunter2@host/shop, neither a folder nor a JDBC URL",
    "jdbc:unknown:ada/hunter2, no JDBC driver accepts it"
  })
  void aRefusedUrlIsNotQuoted(String url, String message) {
    assertThat(Console.run("try", url).err()).contains(message).doesNotContain("hunter2");
  }
}
