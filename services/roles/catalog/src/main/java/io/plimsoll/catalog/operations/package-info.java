/**
 * Work that people ask for and can follow: scans, syncs, profiles, validations and imports. Touches
 * the catalog's database, the containers and, through the outbox, the commands topic.
 */
@NullMarked
package io.plimsoll.catalog.operations;

import org.jspecify.annotations.NullMarked;
