package io.plimsoll.catalog.backups;

import static java.util.stream.Collectors.joining;

import io.plimsoll.catalog.http.HttpProblem;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Which backup is being restored here, and how far that has come. It outlasts an interruption. */
public record RestoreStatus(@Nullable String backup, Stage stage) {
  /** What is in place. */
  public enum Stage {
    NONE,
    /** Perhaps some of the stores' entries. The catalog still looks empty. */
    BEGUN,
    /** The stores and the tables. The services may not have read the monitors yet. */
    WRITTEN,
    DONE
  }

  public static RestoreStatus read(Handle handle) {
    return handle
        .select("SELECT backup, stage FROM restoration")
        .map((row, context) -> new RestoreStatus(row.getString(1), Stage.valueOf(row.getString(2))))
        .one();
  }

  /** Any other restore waits until this transaction ends. */
  static RestoreStatus lock(Handle handle) {
    handle.execute("UPDATE restoration SET stage = stage");
    return read(handle);
  }

  static int save(Handle handle, String backup, Stage stage) {
    return handle.execute("UPDATE restoration SET backup = ?, stage = ?", backup, stage.name());
  }

  /** Refuses a backup, unless there is nothing here but what an earlier try of it left. */
  public Stage requireRestorable(Handle handle, String candidate) {
    boolean same = candidate.equals(backup);
    if (same && stage == Stage.DONE) {
      throw HttpProblem.of(
          409, "This installation is not empty: that backup has already been restored into it.");
    }
    if (same && stage == Stage.WRITTEN) {
      return stage;
    }
    List<String> inUse = BackupTables.inUse(handle);
    if (!inUse.isEmpty()) {
      throw notEmpty(
          "it has "
              + inUse.stream()
                  .limit(3)
                  .map(table -> table.replace('_', ' '))
                  .collect(joining(", ")));
    }
    if (!same && stage != Stage.NONE) {
      throw notEmpty("it has what a restore of another backup left");
    }
    return stage;
  }

  static HttpProblem notEmpty(String sign) {
    return HttpProblem.of(
        409,
        "This installation is not empty: %s. Restore into one with a new data folder and, if you run Kafka or PostgreSQL yourself, a new topic prefix and database."
            .formatted(sign));
  }
}
