package io.plimsoll.client.output;

import io.plimsoll.client.json.JsonObject;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.input.UnquotedScalar;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;

/** Writes CSV records that a spreadsheet can open without running anyone's text as a formula. */
public final class CsvOutput {

  private CsvOutput() {}

  public static String header(List<String> columns) {
    return String.join(",", columns);
  }

  public static String row(List<String> columns, JsonObject row) {
    return CSVFormat.RFC4180.format(columns.stream().map(name -> cell(row.get(name))).toArray());
  }

  private static String cell(@Nullable Object value) {
    String text = JsonObject.textOf(value);
    return value instanceof UnquotedScalar ? text : Text.inCell(text);
  }
}
