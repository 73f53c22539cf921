package io.plimsoll.datastores.files.formats;

import io.plimsoll.datastores.duckdb.DuckDbLiterals;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorInputStream;

/** How a whole file is compressed. */
public enum Compression {
  GZIP(".gz", "gzip"),
  ZSTD(".zst", "zstd"),
  NONE("", "uncompressed");

  private final String suffix;
  private final String inDuckDb;

  Compression(String suffix, String inDuckDb) {
    this.suffix = suffix;
    this.inDuckDb = inDuckDb;
  }

  public static Compression of(String lowerCaseName) {
    return Arrays.stream(values())
        .filter(each -> lowerCaseName.endsWith(each.suffix))
        .findFirst()
        .orElseThrow();
  }

  /** By the first two bytes. */
  static Compression ofContent(byte[] start) {
    return switch (HexFormat.of().formatHex(start)) {
      case "1f8b" -> GZIP;
      case "28b5" -> ZSTD;
      default -> NONE;
    };
  }

  String withoutSuffix(String name) {
    return name.substring(0, name.length() - suffix.length());
  }

  /** Spelled out, because DuckDB knows the suffixes only in lower case. */
  public String option() {
    return "compression = " + DuckDbLiterals.text(inDuckDb);
  }

  InputStream decompress(InputStream bytes) throws IOException {
    return switch (this) {
      case GZIP -> new GZIPInputStream(bytes);
      case ZSTD -> new ZstdCompressorInputStream(bytes);
      case NONE -> bytes;
    };
  }
}
