package io.plimsoll.console;

import static java.util.stream.Collectors.joining;

import io.plimsoll.catalog.database.Page;
import io.plimsoll.catalog.http.HttpProblem;
import io.plimsoll.core.input.Text;
import jakarta.ws.rs.core.Response;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;

/** A list as a CSV file, in which nobody's text can be a formula. */
public final class CsvDownload {
  public static final String TYPE = "text/csv;charset=UTF-8";

  /** As many as a sync can find. */
  public static final Page.Request ALL = new Page.Request(1, 250_000);

  private CsvDownload() {}

  /** Starts with a byte order mark, without which Excel does not read UTF-8. */
  public static <T> Response of(
      String name,
      List<String> columns,
      Page<T> list,
      Function<T, Stream<@Nullable Object>> cells) {
    if (list.total() > list.items().size()) {
      throw HttpProblem.of(413, "A download holds at most 250,000 rows: filter the list first.");
    }
    String text =
        Stream.concat(
                Stream.of(String.join(",", columns)),
                list.items().stream()
                    .map(
                        item ->
                            CSVFormat.RFC4180.format(
                                cells.apply(item).map(CsvDownload::cell).toArray())))
            .collect(joining("\r\n", "\uFEFF", "\r\n"));
    return Response.ok(text, TYPE)
        .header("Content-Disposition", "attachment; filename=" + name + ".csv")
        .build();
  }

  private static String cell(@Nullable Object value) {
    if (value instanceof BigDecimal number) {
      return number.toPlainString();
    }
    return value == null ? "" : Text.inCell(value.toString());
  }
}
