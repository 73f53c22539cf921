/**
 * Chooses the dialect that a JDBC URL calls for. Touches the dialects in the packages below it, and
 * the base that they share.
 */
@NullMarked
package io.plimsoll.datastores.engines;

import org.jspecify.annotations.NullMarked;
