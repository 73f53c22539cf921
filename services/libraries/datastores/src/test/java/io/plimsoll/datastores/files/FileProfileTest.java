package io.plimsoll.datastores.files;

import static io.plimsoll.datastores.measuring.ProfileContract.query;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.columns.ColumnSummary;
import io.plimsoll.core.columns.ProfileQuery;
import io.plimsoll.core.columns.ProfileResult;
import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.datastores.Cancellation;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.QueryLimits;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileProfileTest {
  @TempDir private Path home;

  @Test
  void opensOnlyTheFilesOfTheDays() throws IOException {
    FolderFixture lake = new FolderFixture(home);
    lake.write("feed_2026-03-01.csv", "country\n\"never closed\n");
    lake.write("feed_2026-03-02.csv", "country\n" + " Gb\n".repeat(30));

    try (Datastore datastore = lake.open()) {
      ProfileResult result =
          profile(datastore, "feed_????-??-??.csv", query("_file_date", 0, 30, 2));

      assertThat(result.notes()).isEmpty();
      assertThat(result.days().get(0).columns())
          .extracting(ColumnSummary::values)
          .containsExactly(Map.of(" Gb", 30L));
      assertThat(result.sql() + result.rowsSql())
          .doesNotContain("feed_2026-03-01", home.toString());
      assertThat(profile(datastore, "feed_????-??-??.csv", query("_file_date", 0, 30, 3)).days())
          .isEmpty();
    }
  }

  @Test
  void listsNoValuesIfTheDatastoreForbidsIt() throws IOException {
    FolderFixture lake = new FolderFixture(home);
    lake.write(
        "t.jsonl", "{\"dt\": \"2026-03-02\", \"status\": \"secret\", \"doc\": {}}\n".repeat(30));
    QueryLimits limits =
        new QueryLimits(1, Duration.ofMinutes(5), Duration.ZERO, /* categoryValues= */ false, 1);
    ProfileQuery days =
        new ProfileQuery("dt", query("dt", 0, 30, 2).days(), 0, List.of(), Map.of("status", true));

    try (Datastore datastore = lake.open(limits, Clock.systemUTC())) {
      ProfileResult result = profile(datastore, "t.jsonl", days);

      assertThat(result.days().get(0).columns()).singleElement().matches(it -> it.values() == null);
      assertThat(result.toString()).doesNotContain("secret", ";\n");
      assertThat(String.join(" ", result.notes())).contains("full pass", "doc");
    }
  }

  @Test
  void sharesTheLimitOnRowsAmongManyDays() throws IOException, SQLException {
    FolderFixture lake = new FolderFixture(home);
    lake.writeParquet(
        "t.parquet", "SELECT DATE '2025-01-01' + (n % 400)::int AS dt, n FROM range(40000) t(n)");
    NavigableMap<LocalDate, Long> days = new TreeMap<>();
    for (int i = 0; i < 400; i++) {
      days.put(LocalDate.parse("2025-01-01").plusDays(i), i % 2 == 0 ? 100L : 19_800L);
    }

    try (Datastore datastore = lake.open()) {
      ProfileResult result =
          profile(datastore, "t.parquet", new ProfileQuery("dt", days, 0, List.of(), Map.of()));

      assertThat(result.notes()).singleElement().asString().contains("over 9,900 rows");
      assertThat(result.days())
          .hasSize(400)
          .allMatch(day -> (day.rows() == 100) == (days.get(day.day()) == 100));
      assertThat(result.rowsSql()).hasSize(7);
    }
  }

  private static ProfileResult profile(Datastore datastore, String container, ProfileQuery days) {
    return datastore.profileDays(ReadTarget.named(container), days, null, new Cancellation());
  }
}
