/** Stored checks, with their statuses, revisions and conflicts. */
@NullMarked
package io.plimsoll.catalog.checks;

import org.jspecify.annotations.NullMarked;
