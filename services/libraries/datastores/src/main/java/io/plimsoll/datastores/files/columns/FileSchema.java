package io.plimsoll.datastores.files.columns;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import io.plimsoll.core.containers.DatedPath;
import io.plimsoll.core.schema.SchemaColumn;
import io.plimsoll.datastores.files.formats.DataFile;
import io.plimsoll.datastores.files.formats.FileText;
import io.plimsoll.datastores.files.formats.FileType;
import io.plimsoll.datastores.files.values.CellKind;
import io.plimsoll.datastores.sql.RowSource;
import io.plimsoll.datastores.sql.SourceColumn;
import io.plimsoll.datastores.sql.SqlSession;
import io.plimsoll.datastores.sql.TypeFamily;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Finds the schema of files. CSV and JSON get broad types, so that they stay the same from one
 * day's values to the next. Each method returns no columns if there is no row to show them.
 */
public record FileSchema(SqlSession session, ZonedDateTime now) {
  /** Stages a file and lays it out. */
  public interface Opener {
    FileColumns open(DataFile file) throws IOException;
  }

  private static final int MOST_FILES_TRIED = 20;
  private static final int SAMPLED_ROWS = 10_000;
  private static final int SAMPLED_CELLS = 200_000;

  /** Fewer values of another type than this, or than this share, are strays. */
  private static final int FEWEST_MISFITS = 3;

  private static final double LEAST_MISFIT_SHARE = 0.01;

  private static final String USUAL_KEYS =
      """
      WITH head AS (SELECT json_keys(json) AS names FROM %s LIMIT %s)
      SELECT name FROM (SELECT unnest(names) AS name FROM head)
      GROUP BY name HAVING 2 * count(*) > (SELECT count(*) FROM head)
      """;

  private record Aged(DataFile file, LocalDateTime dated, Instant modifiedAt) {}

  /** That of the newest file with rows: by the dates in the paths, and then by modification. */
  public List<SchemaColumn> ofNewest(List<DataFile> files, Opener opener)
      throws IOException, SQLException {
    for (DataFile file : newest(files, now.toLocalDate())) {
      FileColumns source = opener.open(file);
      List<SchemaColumn> columns = hasRows(source.files().sql()) ? columnsOf(source) : List.of();
      if (!columns.isEmpty()) {
        HivePartitions folders = HivePartitions.of(files, FileDates.NONE);
        return Stream.concat(
                columns.stream().filter(it -> !folders.hasKey(it.name())),
                folders.keys().stream().map(it -> SchemaColumn.inferred(it, SchemaColumn.UNKNOWN)))
            .toList();
      }
    }
    return List.of();
  }

  /** A SELECT takes an empty column for text, so that type says nothing. */
  public List<SchemaColumn> ofSelect(RowSource source) throws SQLException {
    return hasRows(source.sql())
        ? source.columns().stream()
            .map(it -> SchemaColumn.inferred(it.name(), broadType(it.family())))
            .toList()
        : List.of();
  }

  private static String broadType(TypeFamily family) {
    return switch (family) {
      case NUMBER -> "number";
      case DATE, LOCAL_TIME, INSTANT -> "time";
      case TEXT, COMPARABLE, OPAQUE -> SchemaColumn.UNKNOWN;
    };
  }

  private static List<DataFile> newest(List<DataFile> files, LocalDate today) throws IOException {
    Map<String, DatedPath> paths = FileDates.inPaths(files, today).paths();
    List<Aged> aged = new ArrayList<>();
    for (DataFile file : files) {
      FileText.stopIfInterrupted();
      DatedPath path = paths.get(file.name());
      LocalDateTime dated =
          path == null
              ? LocalDateTime.MIN
              : path.date().atTime(Objects.requireNonNullElse(path.time(), LocalTime.MIN));
      aged.add(new Aged(file, dated, file.stored().lastModified()));
    }
    return aged.stream()
        .sorted(
            comparing(Aged::dated)
                .thenComparing(Aged::modifiedAt)
                .thenComparing(it -> it.file().name())
                .reversed())
        .limit(MOST_FILES_TRIED)
        .map(Aged::file)
        .toList();
  }

  private List<SchemaColumn> columnsOf(FileColumns all) throws IOException, SQLException {
    FileSources file = all.files();
    if (file.type() == FileType.PARQUET) {
      return ofParquet(all);
    }
    RawColumns cells = all.rawColumns(Set.of());
    // A part with no header may be named by another's.
    if (cells.names().isEmpty()
        || (file.cellSql().format().columns().isEmpty()
            && file.cellSql().format().header() == null
            && file.csvLayouts().anyMatch(it -> !it.hasHeader()))) {
      return List.of();
    }
    boolean isJson = file.type() == FileType.JSON;
    Set<String> usual =
        Set.copyOf(
            isJson
                ? session.rows(
                    USUAL_KEYS.formatted(file.sql(), SAMPLED_ROWS), row -> row.getString(1))
                : cells.names());
    List<Integer> places = cells.places(name -> true);
    Map<Integer, Map<CellKind, Long>> kinds =
        cells.kinds(
            session, places, "LIMIT " + Math.min(SAMPLED_ROWS, SAMPLED_CELLS / places.size()));
    List<SchemaColumn> columns = new ArrayList<>();
    for (String name : cells.names()) {
      Map<String, Long> counts = new HashMap<>();
      kinds
          .getOrDefault(columns.size(), Map.of())
          .forEach(
              (kind, count) -> broadType(kind).ifPresent(it -> counts.merge(it, count, Long::sum)));
      columns.add(new SchemaColumn(name, typeOf(counts), true, !usual.contains(name)));
    }
    return columns;
  }

  /** Empty for what stands for no value. */
  private static Optional<String> broadType(CellKind kind) {
    if (CellKind.numbers().contains(kind) || kind == CellKind.DIGITS) {
      return Optional.of("number");
    }
    if (CellKind.times().contains(kind)) {
      return Optional.of("time");
    }
    return switch (kind) {
      case BOOLEAN, JSON -> Optional.of(kind.name().toLowerCase(Locale.ROOT));
      case NULL_MARKER, NULL_WORD, DASH -> Optional.empty();
      default -> Optional.of("text");
    };
  }

  /** With a few strays, the values prove neither their usual type nor text. */
  private static String typeOf(Map<String, Long> counts) {
    if (counts.size() <= 1) {
      return counts.keySet().stream().findFirst().orElse(SchemaColumn.UNKNOWN);
    }
    long all = counts.values().stream().mapToLong(Long::longValue).sum();
    long misfits =
        all
            - counts.entrySet().stream()
                .filter(it -> !it.getKey().equals("text"))
                .mapToLong(Map.Entry::getValue)
                .max()
                .orElse(0);
    return 2 * misfits >= all || misfits >= Math.max(FEWEST_MISFITS, LEAST_MISFIT_SHARE * all)
        ? "text"
        : SchemaColumn.UNKNOWN;
  }

  /**
   * Writers that infer types store a column with no values as INTEGER, as DOUBLE or with no type,
   * and whole numbers as DOUBLE if one is missing.
   */
  private List<SchemaColumn> ofParquet(FileColumns file) throws IOException, SQLException {
    Predicate<SourceColumn> isDoubtful = it -> it.type().matches("INTEGER|DOUBLE|\"?NULL\"?");
    RowSource source = file.atLeast(Set.of(), isDoubtful);
    List<SourceColumn> doubtful = source.columns().stream().filter(isDoubtful).toList();
    Map<String, SchemaColumn> shown = new HashMap<>();
    if (!doubtful.isEmpty()) {
      String sql =
          "SELECT %s FROM (FROM %s LIMIT %s)"
              .formatted(
                  doubtful.stream().map(FileSchema::typeSql).collect(joining(", ")),
                  source.sql(),
                  SAMPLED_ROWS);
      shown.putAll(session.row(sql, row -> shownByValues(doubtful, row)));
    }
    return file.withoutValues().columns().stream()
        .map(it -> shown.getOrDefault(it.name(), SchemaColumn.declared(it.name(), it.type())))
        .toList();
  }

  /** Gives NULL if the declared type stands. */
  private static String typeSql(SourceColumn column) {
    String whole =
        column.type().equals("DOUBLE")
            ? " WHEN count(%1$s) < count(*) AND bool_and(%1$s = floor(%1$s)) THEN 'number'"
            : "";
    return ("CASE WHEN count(%1$s) = 0 THEN '%2$s'" + whole + " END")
        .formatted(column.sql(), SchemaColumn.UNKNOWN);
  }

  private static Map<String, SchemaColumn> shownByValues(
      List<SourceColumn> columns, ResultSet types) throws SQLException {
    Map<String, SchemaColumn> shown = new HashMap<>();
    for (int place = 0; place < columns.size(); place++) {
      SourceColumn column = columns.get(place);
      String type = types.getString(place + 1);
      if (type != null) {
        shown.put(
            column.name(),
            new SchemaColumn(column.name(), type, !type.equals(SchemaColumn.UNKNOWN), false));
      }
    }
    return shown;
  }

  private boolean hasRows(String source) throws SQLException {
    return !session.rows("SELECT 1 FROM " + source + " LIMIT 1", row -> true).isEmpty();
  }
}
