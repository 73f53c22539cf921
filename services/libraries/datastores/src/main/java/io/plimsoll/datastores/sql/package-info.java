/** What measuring needs of an engine: a session, its syntax, and sources of rows. */
@NullMarked
package io.plimsoll.datastores.sql;

import org.jspecify.annotations.NullMarked;
