package io.plimsoll.datastores.files.formats;

import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;

/** How a file holds its rows. */
public enum FileFormat {
  CSV("csv", "tsv"),
  JSON("json", "jsonl", "ndjson"),
  PARQUET("parquet");

  private final Pattern suffix;

  FileFormat(String... extensions) {
    suffix = Pattern.compile("\\.(" + String.join("|", extensions) + ")$");
  }

  /** The format that a name stands for, given in lower case and without {@code .gz} or the like. */
  static Optional<FileFormat> of(String plainName) {
    return Arrays.stream(values()).filter(each -> each.suffix.matcher(plainName).find()).findAny();
  }
}
