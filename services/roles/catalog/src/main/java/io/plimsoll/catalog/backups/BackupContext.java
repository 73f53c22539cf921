package io.plimsoll.catalog.backups;

import io.plimsoll.catalog.containers.Containers;
import io.plimsoll.catalog.database.Database;
import io.plimsoll.catalog.ingestion.Ingestion;
import io.plimsoll.catalog.names.PatternNames;
import io.plimsoll.catalog.routes.Routes;
import io.plimsoll.runtime.roles.ServiceContext;
import io.plimsoll.wire.topics.Topics;

/**
 * What is backed up, or restored into.
 *
 * @param release the version of this program
 */
public record BackupContext(
    Database database,
    Containers containers,
    PatternNames patternNames,
    Routes routes,
    Ingestion ingestion,
    ServiceContext service,
    String release) {
  Topics topics() {
    return service.topics();
  }
}
