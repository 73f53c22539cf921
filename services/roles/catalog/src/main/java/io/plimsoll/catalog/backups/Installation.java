package io.plimsoll.catalog.backups;

import io.plimsoll.catalog.Catalog;
import io.plimsoll.catalog.database.Database;
import io.plimsoll.runtime.roles.Platform;
import io.plimsoll.wire.topics.Topics;

/**
 * What is backed up, or restored into.
 *
 * @param release the version of this program
 */
record Installation(Catalog catalog, Platform platform, String release) {
  Database database() {
    return catalog.database();
  }

  Topics topics() {
    return platform.topics();
  }
}
