package io.plimsoll.catalog.backups;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import io.plimsoll.catalog.database.JsonDocuments;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;

/** Reads a backup from its start, and refuses what is not one. */
final class BackupReader {
  private final MappingIterator<JsonNode> lines;
  private final BackupLine.Header header;

  BackupReader(InputStream file) {
    JsonNode first;
    try {
      lines =
          JsonDocuments.MAPPER
              .readerFor(JsonNode.class)
              .readValues(new GZIPInputStream(file, 64 * 1024));
      first = lines.hasNextValue() ? lines.nextValue() : JsonDocuments.MAPPER.nullNode();
    } catch (IOException e) {
      throw notABackup();
    }
    if (!first.path("kind").asText().equals(BackupLine.Header.KIND)) {
      throw notABackup();
    }
    if (first.path("format").asInt() > BackupLine.Header.FORMAT) {
      throw newer(first.path("release").asText());
    }
    header = (BackupLine.Header) parse(first);
  }

  BackupLine.Header header() {
    return header;
  }

  /**
   * There is one until {@link BackupLine.End} has been given, which is once the checksum has been
   * met.
   */
  BackupLine next() {
    try {
      if (!lines.hasNextValue()) {
        throw new EOFException();
      }
      BackupLine line = parse(lines.nextValue());
      if (line instanceof BackupLine.Failure failure) {
        throw new InvalidInputException(
            "", "The file is of a backup that failed: " + Text.oneLine(failure.detail(), 300));
      }
      if (line instanceof BackupLine.End && lines.hasNextValue()) {
        throw damaged("more follows its end");
      }
      return line;
    } catch (EOFException e) {
      throw new InvalidInputException(
          "", "The file is cut short: copy it again, or take another backup.");
    } catch (IOException e) {
      throw damaged("it cannot be unpacked");
    }
  }

  static InvalidInputException newer(String release) {
    return new InvalidInputException(
        "",
        "The file was written by a newer Plimsoll, %s: upgrade this one first."
            .formatted(Text.quoted(release)));
  }

  static InvalidInputException damaged(String sign) {
    return new InvalidInputException("", "The file is damaged: " + sign + ".");
  }

  private static InvalidInputException notABackup() {
    return new InvalidInputException("", "The file is not a backup of Plimsoll.");
  }

  private static BackupLine parse(JsonNode line) {
    try {
      return JsonDocuments.MAPPER
          .readerFor(BackupLine.class)
          .with(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .treeToValue(line, BackupLine.class);
    } catch (JsonProcessingException e) {
      throw damaged("it has a line that no backup has");
    }
  }
}
