/** Trino. */
@NullMarked
package io.plimsoll.datastores.connectors.trino;

import org.jspecify.annotations.NullMarked;
