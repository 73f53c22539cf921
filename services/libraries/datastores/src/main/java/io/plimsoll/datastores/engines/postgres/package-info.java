/**
 * What sets PostgreSQL apart from other databases. Touches the base that databases share, and
 * PostgreSQL's driver.
 */
@NullMarked
package io.plimsoll.datastores.engines.postgres;

import org.jspecify.annotations.NullMarked;
