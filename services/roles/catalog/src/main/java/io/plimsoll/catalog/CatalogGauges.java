package io.plimsoll.catalog;

import io.plimsoll.catalog.database.Database;
import io.plimsoll.core.anomalies.AnomalyStatus;
import io.plimsoll.core.notices.DeliveryStatus;
import io.plimsoll.runtime.metrics.ServiceMeter;
import io.plimsoll.wire.topics.Topics;
import java.util.function.Supplier;
import org.jdbi.v3.core.JdbiException;

/** What Prometheus is told of the database. Every replica gives the same numbers. */
final class CatalogGauges {
  private CatalogGauges() {}

  static void watch(Catalog catalog, Topics topics) {
    Database database = catalog.database();
    ServiceMeter.OUTBOX_PENDING.watch(
        counting(database, "outbox WHERE topic <> ?", topics.canaries().name()));
    ServiceMeter.ANOMALIES_OPEN.watch(
        counting(
            database,
            "anomalies WHERE status IN (?, ?)",
            AnomalyStatus.ACTIVE.label(),
            AnomalyStatus.ACKNOWLEDGED.label()));
    for (String destination : catalog.deliveries().destinations().types().keySet()) {
      ServiceMeter.DELIVERIES_PENDING.watch(
          counting(
              database,
              "deliveries WHERE destination = ? AND status IN (?, ?)",
              destination,
              DeliveryStatus.QUEUED.label(),
              DeliveryStatus.RETRYING.label()),
          destination);
    }
  }

  private static Supplier<Number> counting(Database database, String rows, Object... values) {
    return () -> {
      try {
        return database.hasConnections()
            ? database.read(
                handle ->
                    handle.select("SELECT count(*) FROM " + rows, values).mapTo(Double.class).one())
            : Double.NaN;
      } catch (JdbiException outage) {
        return Double.NaN;
      }
    };
  }
}
