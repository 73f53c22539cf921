package io.plimsoll.catalog;

import io.plimsoll.catalog.anomalies.Anomalies;
import io.plimsoll.catalog.apply.Adoption;
import io.plimsoll.catalog.apply.Apply;
import io.plimsoll.catalog.apply.ApplyWriter;
import io.plimsoll.catalog.apply.Export;
import io.plimsoll.catalog.apply.Rehearsal;
import io.plimsoll.catalog.apply.Transcriber;
import io.plimsoll.catalog.board.CheckBoard;
import io.plimsoll.catalog.board.ContainerBoard;
import io.plimsoll.catalog.charts.Charts;
import io.plimsoll.catalog.checks.AiChecks;
import io.plimsoll.catalog.checks.CheckEdits;
import io.plimsoll.catalog.checks.Checks;
import io.plimsoll.catalog.containers.ContainerEdits;
import io.plimsoll.catalog.containers.ContainerNames;
import io.plimsoll.catalog.containers.Containers;
import io.plimsoll.catalog.containers.Monitors;
import io.plimsoll.catalog.containers.NameLookups;
import io.plimsoll.catalog.containers.PatternNames;
import io.plimsoll.catalog.database.Database;
import io.plimsoll.catalog.database.Outbox;
import io.plimsoll.catalog.deliveries.Deliveries;
import io.plimsoll.catalog.history.AlertCounts;
import io.plimsoll.catalog.history.Backtests;
import io.plimsoll.catalog.http.Waits;
import io.plimsoll.catalog.ingestion.Ingestion;
import io.plimsoll.catalog.lineage.Lineage;
import io.plimsoll.catalog.lineage.LineageEvents;
import io.plimsoll.catalog.loads.Loads;
import io.plimsoll.catalog.operations.Confirmations;
import io.plimsoll.catalog.operations.DryRuns;
import io.plimsoll.catalog.operations.OperationRequests;
import io.plimsoll.catalog.operations.Operations;
import io.plimsoll.catalog.operations.SqlGuard;
import io.plimsoll.catalog.operations.Syncs;
import io.plimsoll.catalog.operations.Trials;
import io.plimsoll.catalog.operations.Vetting;
import io.plimsoll.catalog.quiet.QuietPeriods;
import io.plimsoll.catalog.routes.Destinations;
import io.plimsoll.catalog.routes.Routes;
import io.plimsoll.catalog.templates.TemplateEdits;
import io.plimsoll.catalog.templates.Templates;
import io.plimsoll.catalog.users.Tokens;
import io.plimsoll.catalog.users.Users;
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
    Users users,
    Tokens tokens,
    Containers containers,
    PatternNames patternNames,
    ContainerEdits containerEdits,
    Checks checks,
    CheckEdits checkEdits,
    DryRuns dryRuns,
    Backtests backtests,
    Templates templates,
    TemplateEdits templateEdits,
    QuietPeriods quietPeriods,
    Routes routes,
    Deliveries deliveries,
    ApplyWriter applyWriter,
    Apply apply,
    Export export,
    Loads loads,
    LineageEvents lineageEvents,
    Lineage lineage,
    OperationRequests operationRequests,
    Operations operations,
    Anomalies anomalies,
    Charts charts,
    ContainerBoard containerBoard,
    CheckBoard checkBoard,
    Ingestion ingestion) {

  public static Catalog over(
      Database database,
      Publisher publisher,
      Topics topics,
      Datastores datastores,
      Destinations destinations,
      Retention retention,
      Clock clock) {
    Outbox outbox = new Outbox(database, publisher, topics, clock);
    Waits waits = new Waits();
    Monitors monitors = new Monitors(topics.monitors(), topics.labels(), clock);
    Checks checks = new Checks(database, retention.historyDays(), clock);
    ContainerNames names =
        new ContainerNames(
            database,
            datastores,
            new NameLookups(database, publisher, topics.measureRequests(), waits, clock));
    PatternNames patternNames = new PatternNames(topics.patterns(), datastores);
    Containers containers =
        new Containers(database, monitors, datastores, new Adoption(checks), names);
    Operations operations = new Operations(database, outbox, topics.commands(), waits, clock);
    Trials trials = new Trials(database, operations);
    SqlGuard sqlGuard = new SqlGuard(trials, datastores);
    OperationRequests operationRequests =
        new OperationRequests(operations, containers, retention.historyDays(), clock, sqlGuard);
    Confirmations confirmations = new Confirmations(trials, datastores);
    Vetting vetting = new Vetting(trials, datastores);
    Templates templates = new Templates(database);
    Backtests backtests = new Backtests(database, containers, templates, clock);
    AiChecks aiChecks = new AiChecks(monitors, clock);
    QuietPeriods quietPeriods = new QuietPeriods(database, outbox, monitors, datastores);
    Routes routes = new Routes(database, outbox, topics.routes(), datastores, destinations, clock);
    ApplyWriter applyWriter =
        new ApplyWriter(
            database,
            outbox,
            new Transcriber(checks, monitors, quietPeriods, routes, datastores, patternNames),
            quietPeriods,
            clock);
    return new Catalog(
        database,
        outbox,
        waits,
        new Users(database, datastores),
        new Tokens(database, datastores, clock),
        containers,
        patternNames,
        new ContainerEdits(outbox, containers, monitors, confirmations, sqlGuard),
        checks,
        new CheckEdits(database, outbox, checks, templates, monitors, vetting, sqlGuard),
        new DryRuns(containers, templates, trials, clock, sqlGuard),
        backtests,
        templates,
        new TemplateEdits(database, outbox, checks, monitors, vetting, sqlGuard),
        quietPeriods,
        routes,
        new Deliveries(database, outbox, topics.deliveries(), destinations, waits, clock),
        applyWriter,
        new Apply(
            database,
            applyWriter,
            names,
            new Rehearsal(confirmations, vetting, datastores),
            new Syncs(operationRequests, trials),
            new AlertCounts(database, backtests, clock),
            sqlGuard),
        new Export(database, routes, datastores),
        new Loads(database, containers, publisher, topics.commands(), waits, clock),
        new LineageEvents(publisher, topics.openLineage()),
        new Lineage(database),
        operationRequests,
        operations,
        new Anomalies(database, outbox, topics.triage(), waits),
        new Charts(database, clock),
        new ContainerBoard(database, clock),
        new CheckBoard(database),
        new Ingestion(database, containers, aiChecks, topics, publisher, waits, retention, clock));
  }
}
