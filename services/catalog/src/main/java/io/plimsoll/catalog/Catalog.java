package io.plimsoll.catalog;

import io.plimsoll.catalog.anomalies.Anomalies;
import io.plimsoll.catalog.apply.Apply;
import io.plimsoll.catalog.checks.Checks;
import io.plimsoll.catalog.containers.Containers;
import io.plimsoll.catalog.containers.Monitors;
import io.plimsoll.catalog.database.Database;
import io.plimsoll.catalog.database.Outbox;
import io.plimsoll.catalog.http.Waits;
import io.plimsoll.catalog.ingestion.Ingestion;
import io.plimsoll.catalog.loads.Loads;
import io.plimsoll.catalog.operations.Operations;
import io.plimsoll.core.containers.Datastores;
import io.plimsoll.runtime.kafka.Publisher;
import io.plimsoll.runtime.settings.Retention;
import io.plimsoll.wire.topics.Topics;
import java.time.Clock;

/** The catalog's parts, put together over one database. */
public record Catalog(
    Database database,
    Outbox outbox,
    Waits waits,
    Containers containers,
    Checks checks,
    Apply apply,
    Loads loads,
    Operations operations,
    Anomalies anomalies,
    Ingestion ingestion) {

  public static Catalog over(
      Database database,
      Publisher publisher,
      Topics topics,
      Datastores datastores,
      Retention retention,
      Clock clock) {
    Outbox outbox = new Outbox(database, publisher);
    Waits waits = new Waits();
    Monitors monitors = new Monitors(topics.monitors(), clock);
    Containers containers = new Containers(database, outbox, monitors, datastores);
    Checks checks = new Checks(database, outbox, monitors, retention.historyDays(), clock);
    return new Catalog(
        database,
        outbox,
        waits,
        containers,
        checks,
        new Apply(outbox, checks, monitors, datastores),
        new Loads(database, containers, publisher, topics.commands(), waits, clock),
        new Operations(
            database, outbox, containers, topics.commands(), waits, retention.historyDays(), clock),
        new Anomalies(database, outbox, topics.triage(), waits),
        new Ingestion(database, containers, topics, publisher, waits, retention, clock));
  }
}
