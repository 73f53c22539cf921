package io.plimsoll.datastores.files.columns;

import static io.plimsoll.datastores.files.formats.FileLayout.FILE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.plimsoll.datastores.duckdb.DuckDbLiterals;
import io.plimsoll.datastores.duckdb.DuckDbSyntax;
import io.plimsoll.datastores.files.formats.DataFile;
import io.plimsoll.datastores.files.values.CellType;
import io.plimsoll.datastores.sql.IsoText;
import io.plimsoll.datastores.sql.RowSource;
import io.plimsoll.datastores.sql.SourceColumn;
import io.plimsoll.datastores.sql.SqlSession;
import io.plimsoll.datastores.sql.TypeFamily;
import java.net.URLDecoder;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The keys of Hive-style folders, such as {@code day=2026-03-04}, as columns. A key counts if every
 * file has it, and takes the place of a column of the same name inside the files.
 *
 * @param types one for each key, which fits its value in every folder
 * @param padded the keys whose values are numbers with leading zeros
 * @param dates their columns are keys too
 */
public record HivePartitions(
    List<String> keys, List<CellType> types, Set<String> padded, FileDates dates) {
  public static final HivePartitions NONE =
      new HivePartitions(List.of(), List.of(), Set.of(), FileDates.NONE);

  private static final Pattern FOLDER = Pattern.compile("([^/=]+)=([^/]*)/");
  private static final Set<String> NO_VALUE = Set.of("__HIVE_DEFAULT_PARTITION__", "NULL", "");

  public static HivePartitions of(List<DataFile> files, FileDates dates) {
    List<Map<String, String>> folders =
        files.stream().map(HivePartitions::foldersOf).distinct().toList();
    Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    Map<String, CellType> types = dates.columns();
    taken.addAll(types.keySet());
    folders.get(0).keySet().stream()
        .filter(key -> folders.stream().allMatch(it -> it.containsKey(key)))
        .filter(taken::add)
        .forEach(key -> types.put(key, typeOf(key, folders)));
    Set<String> padded = new HashSet<>(types.keySet());
    padded.removeIf(
        key ->
            types.get(key) != CellType.VARCHAR
                || !valuesOf(key, folders).stream()
                    .allMatch(value -> value.matches("[0-9]{1,18}")));
    return new HivePartitions(
        List.copyOf(types.keySet()), List.copyOf(types.values()), padded, dates);
  }

  public boolean hasKey(String name) {
    return keys.stream().anyMatch(name::equalsIgnoreCase);
  }

  /** The key of this name, in any letter case. */
  public Optional<SourceColumn> column(String name) {
    return IntStream.range(0, keys.size())
        .filter(i -> keys.get(i).equalsIgnoreCase(name))
        .mapToObj(i -> DuckDbSyntax.column(keys.get(i), types.get(i).sql()))
        .findFirst();
  }

  /** Whether a key is text only because its numbers have leading zeros, as in month=02. */
  public boolean isPaddedNumber(String name) {
    return padded.stream().anyMatch(name::equalsIgnoreCase);
  }

  /** Lets metrics take such keys as numbers. Their columns stay text. */
  RowSource withNumbers(RowSource source) {
    return new RowSource(
        source.kind(),
        source.sql(),
        source.columns().stream()
            .map(
                it ->
                    isPaddedNumber(it.name())
                        ? new SourceColumn(
                                it.name(),
                                "BIGINT",
                                TypeFamily.NUMBER,
                                "CAST(" + it.sql() + " AS BIGINT)")
                            .withTexts(it.sql(), it.sql())
                        : it)
            .toList());
  }

  /** The files in whose folders the condition, which names only keys, is true. */
  public List<DataFile> select(SqlSession session, List<DataFile> files, String condition)
      throws SQLException {
    Map<String, List<DataFile>> byValues = files.stream().collect(groupingBy(this::literals));
    List<String> folders = List.copyOf(byValues.keySet());
    Stream<String> rows =
        IntStream.range(0, folders.size()).mapToObj(i -> i + ", " + folders.get(i));
    return session
        .rows(
            "SELECT %s FROM %s WHERE %s".formatted(FILE, table(rows), condition),
            row -> requireNonNull(byValues.get(folders.get(row.getInt(1)))))
        .stream()
        .flatMap(List::stream)
        .toList();
  }

  /** Gives each row the keys of its file, in place of {@link FileLayout#FILE}. */
  RowSource addTo(RowSource source, List<DataFile> files) {
    if (keys.isEmpty()) {
      return source;
    }
    List<SourceColumn> fields = new ArrayList<>();
    StringJoiner dropped = new StringJoiner(", ").add(FILE);
    for (SourceColumn field : source.columns()) {
      if (hasKey(field.name())) {
        dropped.add(field.sql());
      } else if (!field.name().equals(FILE)) {
        fields.add(field);
      }
    }
    for (int i = 0; i < keys.size(); i++) {
      fields.add(DuckDbSyntax.column(keys.get(i), types.get(i).sql()));
    }
    Stream<String> rows =
        files.stream()
            .map(file -> DuckDbLiterals.text(file.localPath().toString()) + ", " + literals(file));
    String sql =
        "(SELECT * EXCLUDE (%s) FROM (SELECT * EXCLUDE (%s), %1$s FROM %s) JOIN %s USING (%1$s))"
            .formatted(FILE, dropped, source.sql(), table(rows));
    return new RowSource(source.kind(), sql, fields);
  }

  private String table(Stream<String> rows) {
    StringJoiner typed = new StringJoiner(", ").add("col0 AS " + FILE);
    for (int i = 0; i < keys.size(); i++) {
      typed.add(
          "CAST(col%s AS %s) AS %s"
              .formatted(i + 1, types.get(i).sql(), DuckDbLiterals.identifier(keys.get(i))));
    }
    return "(SELECT %s FROM (VALUES %s))".formatted(typed, rows.collect(joining("), (", "(", ")")));
  }

  private String literals(DataFile file) {
    Map<String, String> folders = foldersOf(file);
    folders.putAll(dates.valuesOf(file));
    return keys.stream()
        .map(key -> requireNonNull(folders.get(key)))
        .map(value -> NO_VALUE.contains(value) ? "NULL" : DuckDbLiterals.text(value))
        .collect(joining(", "));
  }

  private static List<String> valuesOf(String key, List<Map<String, String>> folders) {
    return folders.stream()
        .map(it -> requireNonNull(it.get(key)))
        .filter(value -> !NO_VALUE.contains(value))
        .toList();
  }

  private static CellType typeOf(String key, List<Map<String, String>> folders) {
    List<String> values = valuesOf(key, folders);
    if (values.stream().allMatch(value -> value.matches("0|-?[1-9][0-9]{0,17}"))) {
      return values.isEmpty() ? CellType.VARCHAR : CellType.BIGINT;
    }
    return values.stream().allMatch(HivePartitions::isDate) ? CellType.DATE : CellType.VARCHAR;
  }

  private static boolean isDate(String value) {
    try {
      return value.matches(IsoText.DATE) && LocalDate.parse(value).getYear() > 0;
    } catch (DateTimeParseException e) {
      return false;
    }
  }

  private static Map<String, String> foldersOf(DataFile file) {
    Map<String, String> folders = new LinkedHashMap<>();
    FOLDER
        .matcher(file.name())
        .results()
        .forEach(folder -> folders.put(unescaped(folder.group(1)), unescaped(folder.group(2))));
    return folders;
  }

  /** Writers turn a slash or a colon into %2F or %3A, and leave a plus as it is. */
  private static String unescaped(String text) {
    try {
      return URLDecoder.decode(text.replace("+", "%2B"), UTF_8).replace("\0", "%00");
    } catch (IllegalArgumentException notEscaped) {
      return text;
    }
  }
}
