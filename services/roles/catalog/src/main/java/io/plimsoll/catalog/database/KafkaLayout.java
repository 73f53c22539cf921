package io.plimsoll.catalog.database;

import io.plimsoll.core.input.InvalidInputException;

/**
 * Ties the database to its Kafka. A new pod has an empty data folder, so only this can tell it that
 * Kafka has changed.
 */
public final class KafkaLayout {
  private KafkaLayout() {}

  /** Records the first layout that it is given, and refuses any other. */
  public static void requireSame(Database database, String current) {
    String recorded =
        database.transaction(
            handle -> {
              handle.execute(
                  "INSERT INTO kafka_layout VALUES (1, ?) ON CONFLICT DO NOTHING", current);
              return handle.select("SELECT layout FROM kafka_layout").mapTo(String.class).one();
            });
    if (!recorded.equals(current)) {
      throw new InvalidInputException(
          "",
          "Kafka has changed under the catalog's database: it was (%s) and is now (%s). Undo the change, or restore a backup into a new database."
              .formatted(recorded, current));
    }
  }
}
