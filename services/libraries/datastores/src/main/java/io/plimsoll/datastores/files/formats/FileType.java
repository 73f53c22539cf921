package io.plimsoll.datastores.files.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Optional;

/** How a file holds its rows. */
public enum FileType {
  CSV("csv", "tsv", "tab", "psv"),
  JSON("json", "jsonl", "ndjson"),
  PARQUET("parquet", "parq", "pq");

  private final String extensions;

  FileType(String... extensions) {
    this.extensions = String.join("|", extensions);
  }

  /** Takes an extension in lower case and without its dot. */
  static Optional<FileType> of(String extension) {
    return Arrays.stream(values()).filter(each -> extension.matches(each.extensions)).findAny();
  }

  /** Empty for bytes that are neither Parquet nor text. Any text may be CSV. */
  static Optional<FileType> ofContent(byte[] start, Charset charset) {
    if (new String(start, ISO_8859_1).matches("(?s)PAR[1E].*")) {
      return Optional.of(PARQUET);
    }
    String text = new String(start, charset);
    return text.indexOf(0) >= 0
        ? Optional.empty()
        : Optional.of(text.matches("(?s)\uFEFF?\\s*(\\[\\s*)?\\{.*") ? JSON : CSV);
  }
}
