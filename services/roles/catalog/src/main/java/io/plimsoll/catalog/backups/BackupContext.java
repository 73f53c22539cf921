package io.plimsoll.catalog.backups;

import io.plimsoll.catalog.Catalog;
import io.plimsoll.catalog.database.Database;
import io.plimsoll.runtime.roles.ServiceContext;
import io.plimsoll.wire.topics.Topics;

/**
 * What is backed up, or restored into.
 *
 * @param release the version of this program
 */
record BackupContext(Catalog catalog, ServiceContext platform, String release) {
  Database database() {
    return catalog.database();
  }

  Topics topics() {
    return platform.topics();
  }
}
