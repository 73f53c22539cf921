/**
 * Writes results as a table, JSON or CSV, and everything else to standard error. Touches only the
 * writers that it is given.
 */
@NullMarked
package io.plimsoll.client.output;

import org.jspecify.annotations.NullMarked;
