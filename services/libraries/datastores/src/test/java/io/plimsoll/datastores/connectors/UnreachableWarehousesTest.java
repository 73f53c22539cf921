package io.plimsoll.datastores.connectors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.plimsoll.core.checks.Range;
import io.plimsoll.core.columns.ProfileQuery;
import io.plimsoll.core.containers.ContainerDescription;
import io.plimsoll.core.containers.Credentials;
import io.plimsoll.core.containers.FileFormat;
import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Segments;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.ReadingRequest;
import io.plimsoll.core.scans.SeriesRequest;
import io.plimsoll.core.timeline.TimelineRequest;
import io.plimsoll.datastores.QueryLimits;
import io.plimsoll.datastores.aggregates.AggregateReader;
import io.plimsoll.datastores.aggregates.columns.ProfileReader;
import io.plimsoll.datastores.aggregates.timeline.TimelineReader;
import io.plimsoll.datastores.connectors.bigquery.BigQueryDialect;
import io.plimsoll.datastores.connectors.snowflake.SnowflakeDialect;
import io.plimsoll.datastores.connectors.spark.SparkDialect;
import io.plimsoll.datastores.connectors.sqlserver.SqlServerDialect;
import io.plimsoll.datastores.connectors.trino.TrinoDialect;
import io.plimsoll.datastores.connectors.warehouse.WarehouseSyntax;
import io.plimsoll.datastores.databases.Dialect;
import io.plimsoll.datastores.databases.DriverLogin;
import io.plimsoll.datastores.measuring.ProfileContract;
import io.plimsoll.datastores.sql.ConditionGuard;
import io.plimsoll.datastores.sql.RowSource;
import io.plimsoll.datastores.sql.SourceColumn;
import io.plimsoll.datastores.sql.SqlSession;
import io.plimsoll.datastores.sql.SqlSyntax;
import io.plimsoll.datastores.sql.TypeFamily;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.sql.Driver;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * No server for these runs here. This holds their SQL, their types and what their drivers are given
 * to what their manuals say, and proves no more than that.
 */
class UnreachableWarehousesTest {

  private static final QueryLimits LIMITS =
      new QueryLimits(1, Duration.ofMinutes(1), Duration.ZERO, true, 1024);
  private static final Instant NOW = Instant.parse("2026-03-04T12:00:00Z");

  private static final Map<String, BiFunction<DriverLogin, QueryLimits, Dialect>> DIALECTS =
      Map.of(
          "bigquery", BigQueryDialect::new,
          "databricks", SparkDialect::new,
          "snowflake", SnowflakeDialect::new,
          "sqlserver", SqlServerDialect::new,
          "trino", TrinoDialect::new);

  private final Properties given = new Properties();

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      quoteCharacter = '^',
      textBlock =
          """
          bigquery  ~ `n`  ~ "|DECIMAL|TIMESTAMP[(]|ZONE|FETCH|ROW[(]|AS DOUBLE|TRY_CAST
          snowflake ~ "n"  ~ REGEXP_LIKE|ZONE|RAND[(]|ROW[(]
          sqlserver ~ [n]  ~ LIMIT|[|][|]|(DATE|TIMESTAMP) '|\\b(ln|LENGTH)[(]|count[(][*][)]\\s+FROM t\\b|(?<!ROWS )FETCH
          """)
  void noStatementHasWhatTheEngineLacks(String engine, String column, String lacking)
      throws SQLException {
    List<String> statements = statementsOf(syntaxOf(engine));

    assertThat(statements).hasSizeGreaterThan(30).anyMatch(sql -> sql.contains(column));
    assertThat(statements).allSatisfy(sql -> assertThat(sql).doesNotContainPattern(lacking));
  }

  /** The numbers are those of {@link Types}, as each driver reports them. */
  @ParameterizedTest
  @CsvSource({
    "snowflake, TIMESTAMPLTZ,   93,   INSTANT",
    "snowflake, TIMESTAMPNTZ,   93,   LOCAL_TIME",
    "snowflake, VARIANT,        12,   OPAQUE",
    "bigquery,  TIMESTAMP,      93,   INSTANT",
    "bigquery,  DATETIME,       93,   LOCAL_TIME",
    "bigquery,  TIMESTAMP,      2003, OPAQUE",
    "sqlserver, datetimeoffset, -155, INSTANT",
    "sqlserver, timestamp,      -2,   OPAQUE",
    "sqlserver, bit,            -7,   NUMBER"
  })
  void aTypeIsKnownWhateverTheDriverCallsIt(
      String engine, String type, int reported, TypeFamily family) {
    assertThat(syntaxOf(engine).column("x", type, reported).family()).isEqualTo(family);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          jdbc:snowflake://a      | me | -----BEGIN | {private_key_base64=LS0tLS1CRUdJTg==, user=me}
          jdbc:snowflake://a      | me | token      | {password=token, user=me}
          jdbc:sqlserver://a      |    | token      | {accessToken=token, applicationName=plimsoll}
          jdbc:sqlserver://a;User=me |  | word      | {applicationName=plimsoll, password=word}
          jdbc:trino://a?source=x |    | token      | {accessToken=token}
          jdbc:bigquery://a       |    |            | {Labels=app=plimsoll, MaximumBytesBilled=1024}
          jdbc:databricks://a     |    | token      | {AuthMech=3, UID=token, UserAgentEntry=plimsoll, password=token, query_tags=app:plimsoll}
          """)
  void theDriverIsGivenTheSignInTheTagAndTheLimit(
      String url, String user, String password, String properties) {
    Dialect dialect = dialectOf(new Credentials(url, user, password));

    assertThatThrownBy(dialect::connect).isInstanceOf(SQLException.class);
    assertThat(new TreeMap<>(given)).hasToString(properties);
  }

  private WarehouseSyntax syntaxOf(String engine) {
    return (WarehouseSyntax)
        dialectOf(new Credentials("jdbc:" + engine + "://a", null, null)).syntax();
  }

  /** Its driver only notes the properties. */
  private Dialect dialectOf(Credentials database) {
    Driver driver =
        (Driver)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Driver.class},
                (proxy, method, arguments) -> {
                  given.putAll((Properties) arguments[1]);
                  throw new SQLException();
                });
    return DIALECTS
        .get(database.url().split(":", 3)[1])
        .apply(new DriverLogin(driver, database), LIMITS);
  }

  private static List<String> statementsOf(WarehouseSyntax syntax) throws SQLException {
    Map<String, TypeFamily> families =
        Map.of(
            "n",
            TypeFamily.NUMBER,
            "s",
            TypeFamily.TEXT,
            "dt",
            TypeFamily.DATE,
            "ts",
            TypeFamily.LOCAL_TIME,
            "tz",
            TypeFamily.INSTANT);
    RowSource source =
        new RowSource(
            ContainerDescription.Kind.TABLE,
            "t",
            families.entrySet().stream()
                .map(
                    it ->
                        new SourceColumn(
                            it.getKey(), "int", it.getValue(), syntax.identifier(it.getKey())))
                .toList());
    Recorder session = new Recorder(syntax, new ArrayList<>());
    ZoneId zone = ZoneId.of("Europe/Berlin");
    for (String time : families.keySet()) {
      List<SeriesRequest> series =
          Stream.of(
                  Series.STALENESS,
                  Series.of(Metric.AVG, "n").groupedBy(List.of("s")),
                  Series.of(Metric.DUPLICATE_COUNT, "s", time),
                  Series.of(Metric.INVALID_COUNT, "s").given(List.of("\\d'")),
                  Series.of(Metric.SEGMENT_SIZE, time)
                      .cutInto(
                          new Segments(
                              Segments.Interval.DAILY, null, Duration.ofDays(3), true, false)))
              .map(
                  it ->
                      new SeriesRequest(
                          it, List.of(new Range(BigDecimal.ONE, BigDecimal.TEN)), false))
              .toList();
      ReadTarget target = new ReadTarget("t", null, false, time, zone, FileFormat.NONE);
      var unused =
          new AggregateReader(
                  session,
                  source,
                  ConditionGuard.NONE,
                  target,
                  new ReadingRequest(series, null),
                  NOW)
              .measure();
      var unusedDays =
          new TimelineReader(session, source, new TimelineRequest(time, true, "tz", 10), zone, NOW)
              .read(null);
      ProfileQuery days =
          new ProfileQuery(
              time,
              ProfileContract.query(time, 0, 1_000_000, 2, 3).days(),
              0,
              List.of(),
              Map.of("s", true));
      var unusedColumns = new ProfileReader(session, source, days, zone, true).read(Set.of(), true);
    }
    return session.sent();
  }

  /** A statement that may give no rows gives none, and any other fails. */
  private record Recorder(SqlSyntax syntax, List<String> sent) implements SqlSession {
    @Override
    public <T> List<T> rows(String sql, RowReader<T> reader) throws SQLException {
      execute(sql);
      if (sql.matches("(?s)(WITH|SELECT kind|SELECT 1).*")) {
        return List.of();
      }
      throw new SQLException();
    }

    @Override
    public void execute(String sql) {
      sent.add(sql);
    }

    @Override
    public Optional<String> explainIfRecoverable(SQLException failure) {
      return Optional.of("Not run.");
    }

    @Override
    public boolean isOutOfMemory(SQLException failure) {
      return false;
    }
  }
}
