package io.plimsoll.datastores.measuring;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.plimsoll.core.columns.ColumnSummary;
import io.plimsoll.core.columns.DayProfile;
import io.plimsoll.core.columns.ProfileQuery;
import io.plimsoll.core.columns.ProfileResult;
import io.plimsoll.core.columns.Statistic;
import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.datastores.Cancellation;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** How every engine summarises the columns of some days. */
public abstract class ProfileContract extends TimelineSuite {
  private static final LocalDate DAY = LocalDate.parse("2026-03-02");

  /** For these days of March 2026. */
  public static ProfileQuery query(@Nullable String time, int dayEndHour, long rows, int... days) {
    NavigableMap<LocalDate, Long> known = new TreeMap<>();
    IntStream.of(days).forEach(day -> known.put(DAY.withDayOfMonth(day), rows));
    return new ProfileQuery(time, known, dayEndHour, List.of(), Map.of());
  }

  @Test
  void profilesNumbersAndText() throws Exception {
    ReadTarget table =
        fill(
            "ts timestamp, a\"b'c%s float8, d\\x text, big bigint, loaded_at timestamp, seen text",
            "2026-03-02 01:00:00,0,it's,-9223372036854775807,2026-03-03 01:00:00,2026-01-01;"
                + "2026-03-02 01:30:00,-2.5, N/A,9223372036854775807,2026-03-03 01:00:00,2026-01-01;"
                + "2026-03-02 23:59:59,1e300,7\\B,9223372036854775806,2026-03-03 01:00:00,2026-01-02;"
                + "2026-03-02 23:59:59,1e300,7\\B,9223372036854775806,2026-03-03 02:00:00,2026-01-02;"
                + "2026-03-02 00:00:00,NULL,NULL,NULL,NULL,NULL;"
                + "2026-03-03 00:00:00,5,other,1,NULL,NULL");

    ProfileResult result = profile(table, query("ts", 0, 5, 2));

    assertThat(result.days()).as("%s", result.notes()).hasSize(1);
    DayProfile day = result.days().get(0);
    assertThat(List.of(day.rows(), day.distinctRows())).containsExactly(5L, 4L);
    assertThat(hours(day)).isEqualTo("0=1 1=2 23=2");
    assertThat(day.columns())
        .extracting(it -> it.name() + " " + it.kind())
        .containsExactly(
            "a\"b'c%s NUMBER", "d\\x TEXT", "big NUMBER", "loaded_at TIME", "seen TIME");
    ColumnSummary number = day.columns().get(0);
    assertThat(counts(number))
        .isEqualTo("FILLED=4 DISTINCT=3 COMMONEST=2 ZERO=1 NEGATIVE=1 FRACTIONAL=1");
    assertThat(number.get(Statistic.LOG_SUM))
        .isCloseTo(Math.log(2.5) + 2 * Math.log(1e300), within(1e-6));
    assertThat(number.get(Statistic.LOG_SQUARES))
        .isCloseTo(Math.pow(Math.log(2.5), 2) + 2 * Math.pow(Math.log(1e300), 2), within(1e-3));
    assertThat(counts(day.columns().get(1)))
        .isEqualTo(
            "FILLED=4 DISTINCT=3 COMMONEST=2 PLACEHOLDER=1 LENGTH_SUM=14 LENGTH_SQUARES=50"
                + " HAS_UPPER_CASE=3 HAS_LOWER_CASE=1 PADDED=1 STARTS_WITH_DIGIT=2");
    assertThat(counts(day.columns().get(2)))
        .isEqualTo("FILLED=4 DISTINCT=3 COMMONEST=2 NEGATIVE=1");
    assertThat(counts(day.columns().get(3))).isEqualTo("FILLED=4 DISTINCT=2 COMMONEST=3");
    assertThat(
            engine()
                .run(result.rowsSql().get(DAY) + " AND " + result.columnSql().get("big") + " > 0"))
        .hasSize(3);
  }

  @Test
  void profilesAWholeTableWithOddValues() throws Exception {
    String odd =
        Stream.of("NaN", "Infinity")
            .filter(engine()::holds)
            .map(it -> ";" + it + ",a,1")
            .collect(joining());
    ReadTarget table =
        fill("x float8, t text, Skip_me bigint", "2,,1;2,A,2;2,a ,3;2,a,4;2,a,5" + odd);
    ProfileQuery query =
        new ProfileQuery(null, query(null, 0, 5, 2).days(), 0, List.of("skip*"), Map.of());

    ProfileResult result = profile(table, query);

    DayProfile day = result.days().get(0);
    assertThat(day.day()).isEqualTo(DAY);
    assertThat(day.hours()).isEmpty();
    assertThat(day.rows() - day.distinctRows()).isEqualTo(1);
    assertThat(day.columns()).extracting(ColumnSummary::name).containsExactly("x", "t");
    assertThat(day.columns().get(0).get(Statistic.FILLED)).isEqualTo((double) day.rows());
    assertThat(day.columns().get(0).get(Statistic.LOG_SUM))
        .isCloseTo(5 * Math.log(2), within(1e-9));
    // CSV has no empty text, only NULL.
    ColumnSummary text = day.columns().get(1);
    assertThat(text.get(Statistic.FILLED) - text.get(Statistic.PLACEHOLDER))
        .isEqualTo(day.rows() - 1.0);
    assertThat(text.get(Statistic.DISTINCT) - text.get(Statistic.PLACEHOLDER)).isEqualTo(3);
    assertThat(result.notes()).singleElement().asString().contains("full pass");
  }

  @Test
  void profilesTheDaysOfAZoneByAnyKindOfTime() throws Exception {
    // New York's clocks go forward on 8 March, at 07:00 UTC.
    List<String> times =
        List.of(
            "07T04:59:59",
            "07T05:00:00",
            "08T04:59:59",
            "08T12:00:00",
            "09T03:59:59",
            "09T04:00:00",
            "10T04:00:00");
    ReadTarget table =
        inZone(
            fill(
                "tz timestamptz, secs bigint, millis bigint, iso text",
                times.stream()
                    .map(time -> Instant.parse("2026-03-" + time + "Z"))
                    .map(
                        time ->
                            "%s,%s,%s,%s"
                                .formatted(
                                    time.toString().replace('T', ' ').replace("Z", "+00:00"),
                                    time.getEpochSecond(),
                                    time.toEpochMilli(),
                                    time.atZone(ZoneId.of("+14:00"))))
                    .collect(joining(";"))),
            "America/New_York");

    for (String time : List.of("tz", "secs", "millis", "iso")) {
      ProfileResult result = profile(table, query(time, 0, 2, 7, 8, 10, 11));
      assertThat(days(result))
          .as("%s %s", time, result.notes())
          .isEqualTo("7: 0=1 23=1, 8: 8=1 23=1, 10: ");
      assertThat(engine().run(requireNonNull(result.rowsSql().get(DAY.withDayOfMonth(8)))))
          .as(time)
          .hasSize(2);
    }
    assertThat(days(profile(table, query("tz", 6, 2, 7)))).isEqualTo("7: 17=1");
    assertThat(days(profile(table, query("iso", 22, 2, 7, 9)))).isEqualTo("7: 1=1 2=1, 9: 1=1 2=1");
  }

  @Test
  void profilesDatesHoweverTheyAreWritten() throws Exception {
    ReadTarget table =
        inZone(
            fill(
                "dt date, num bigint, mixed text",
                "2026-03-01,20260301,2026-03;2026-03-01,20260301, 2026-03-01;2026-03-01,20260301,20260301;2026-03-02,20260302,2026-03-02;NULL,NULL,soon"),
            "Asia/Tokyo");

    for (String time : List.of("dt", "num", "mixed")) {
      assertThat(profile(table, query(time, 0, 3, 1)).days())
          .as(time)
          .extracting(day -> day.day() + " " + day.rows() + " " + day.hours())
          .containsExactly("2026-03-01 3 []");
      String rows = profile(table, query(time, 0, 3, 1)).rowsSql().get(DAY.minusDays(1));
      assertThat(engine().run(requireNonNull(rows))).as(time).hasSize(3);
    }
    assertThat(profile(table, query("gone", 0, 3, 1)).notes())
        .singleElement()
        .asString()
        .contains("There is no column");
  }

  @Test
  void profilesListOnlyTheCommonValuesOfCategories() throws Exception {
    List<String> statuses = new ArrayList<>(Collections.nCopies(100, "it's\\ok"));
    statuses.addAll(Collections.nCopies(5, "New"));
    statuses.addAll(Collections.nCopies(4, "secret"));
    statuses.addAll(Collections.nCopies(6, "secret@example.com"));
    statuses.addAll(Collections.nCopies(5, "secret".repeat(7)));
    ReadTarget table =
        fill(
            "dt date, status text, price numeric, first_name text, email text, customer_id bigint, remark text, shelf text",
            IntStream.range(0, 120)
                .mapToObj(
                    i ->
                        "2026-03-02,%s,1.50,secret,secret,7,secret %s,s%s"
                            .formatted(statuses.get(i), i, i % 24))
                .collect(joining(";")));
    ProfileQuery query = query("dt", 0, 120, 2);

    ProfileResult result = profile(table, query);

    assertThat(values(result))
        .isEqualTo(
            Map.of("status", Map.of("it's\\ok", 100L, "New", 5L), "price", Map.of("1.5", 120L)));
    assertThat(result.toString()).doesNotContain("secret");
    assertThat(result.sql().split(";\n\n")).hasSize(2);
    Map<String, Map<String, Long>> told =
        values(
            profile(
                table,
                new ProfileQuery(
                    "dt",
                    query.days(),
                    0,
                    List.of(),
                    Map.of("status", false, "shelf", true, "remark", true))));
    assertThat(told).containsOnlyKeys("price", "shelf", "remark").containsEntry("remark", Map.of());
    assertThat(told.get("shelf")).hasSize(24);
  }

  @Test
  void profilesASampleOfALargeDay() throws Exception {
    ReadTarget table =
        fill(
            "dt date, n bigint, side text",
            IntStream.range(0, 600)
                .mapToObj(
                    i -> "2026-03-0%s,%s,%s".formatted(i < 500 ? 2 : 3, i, i < 250 ? "a" : "b"))
                .collect(joining(";")));
    ProfileQuery query = query("dt", 0, 100, 2, 3);
    query.days().put(DAY, 2L * ProfileQuery.MAX_ROWS);

    ProfileResult result = profile(table, query);

    DayProfile day = result.days().get(0);
    assertThat(day.rows()).isBetween(150L, 350L).isEqualTo(day.distinctRows());
    assertThat(day.columns().get(0).get(Statistic.DISTINCT)).isEqualTo((double) day.rows());
    Map<String, Long> sides = requireNonNull(day.columns().get(1).values());
    assertThat(sides).containsOnlyKeys("a", "b");
    assertThat(sides.values().stream().mapToLong(Long::longValue).sum()).isEqualTo(day.rows());
    assertThat(result.days().get(1).rows()).isEqualTo(100);
    assertThat(result.notes()).anyMatch(note -> note.contains("100,000 rows was sampled"));
  }

  @Test
  void profilesTheFirstColumnsOfAWideTable() throws Exception {
    ReadTarget table =
        fill(
            IntStream.range(0, 110).mapToObj(i -> "c" + i + " text").collect(joining(", ")),
            String.join(",", Collections.nCopies(110, "x")));

    ProfileResult result = profile(table, query(null, 0, 1, 2));

    assertThat(result.days().get(0).columns()).hasSize(ProfileQuery.MAX_COLUMNS);
    assertThat(result.notes()).hasSize(2).anyMatch(note -> note.contains("first 100 of 110"));
  }

  private ProfileResult profile(ReadTarget target, ProfileQuery query) {
    AtomicReference<ProfileResult> result = new AtomicReference<>();
    engine()
        .ask(
            datastore -> {
              result.set(datastore.profileDays(target, query, null, new Cancellation()));
              return Reading.of(Instant.EPOCH, List.of());
            });
    return requireNonNull(result.get());
  }

  private static Map<String, Map<String, Long>> values(ProfileResult result) {
    Map<String, Map<String, Long>> values = new HashMap<>();
    result.days().get(0).columns().stream()
        .filter(it -> it.values() != null)
        .forEach(it -> values.put(it.name(), it.values()));
    return values;
  }

  private static String counts(ColumnSummary column) {
    return column.statistics().entrySet().stream()
        .filter(it -> !it.getKey().name().startsWith("LOG"))
        .map(it -> it.getKey() + "=" + it.getValue().longValue())
        .collect(joining(" "));
  }

  private static String days(ProfileResult result) {
    return result.days().stream()
        .map(day -> day.day().getDayOfMonth() + ": " + hours(day))
        .collect(joining(", "));
  }

  private static String hours(DayProfile day) {
    return IntStream.range(0, day.hours().size())
        .filter(hour -> day.hours().get(hour) > 0)
        .mapToObj(hour -> hour + "=" + day.hours().get(hour))
        .collect(joining(" "));
  }
}
