/**
 * Checks as people write them, with their statuses, revisions and conflicts. Touches the catalog's
 * database and the containers.
 */
@NullMarked
package io.plimsoll.catalog.checks;

import org.jspecify.annotations.NullMarked;
