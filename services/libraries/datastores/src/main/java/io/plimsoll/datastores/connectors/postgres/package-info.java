/** What sets PostgreSQL apart from other databases. */
@NullMarked
package io.plimsoll.datastores.connectors.postgres;

import org.jspecify.annotations.NullMarked;
