package io.plimsoll.catalog.backups;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A backup is these, in this order, as lines of JSON in gzip. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
  @JsonSubTypes.Type(value = BackupLine.Header.class, name = BackupLine.Header.KIND),
  @JsonSubTypes.Type(value = BackupLine.Event.class, name = "event"),
  @JsonSubTypes.Type(value = BackupLine.State.class, name = "state"),
  @JsonSubTypes.Type(value = BackupLine.Table.class, name = "table"),
  @JsonSubTypes.Type(value = BackupLine.Row.class, name = "row"),
  @JsonSubTypes.Type(value = BackupLine.End.class, name = "end"),
  @JsonSubTypes.Type(value = BackupLine.Failure.class, name = "failure")
})
sealed interface BackupLine {
  /**
   * What the file is.
   *
   * @param datastores the names of those that were configured and had containers
   * @param destinations the names of those that were configured and had routes
   */
  record Header(
      int format,
      String release,
      String id,
      Instant takenAt,
      List<String> datastores,
      List<String> destinations)
      implements BackupLine {
    static final String KIND = "plimsoll-backup";
    static final int FORMAT = 1;
  }

  /** A record that the evaluator had published, and the tables may not have had yet. */
  record Event(String topic, String key, @Nullable ByteBuffer value) implements BackupLine {}

  /** An entry of a service's store. */
  record State(String service, String store, String owner, String key, ByteBuffer value)
      implements BackupLine {}

  /**
   * The table of the rows that follow.
   *
   * @param lastId the last that was given out, even to a row that is gone
   */
  record Table(String name, List<String> columns, @Nullable Long lastId) implements BackupLine {}

  record Row(List<@Nullable Object> values) implements BackupLine {}

  /** The file is whole, and holds so much. */
  record End(long containers, long checks, long openAnomalies) implements BackupLine {}

  /** In place of the end: why there is no more. */
  record Failure(String detail) implements BackupLine {}
}
