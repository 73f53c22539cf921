/**
 * Shows verdicts, and turns them into the exit code that gates a pipeline. Touches no connection.
 */
@NullMarked
package io.plimsoll.client.verdicts;

import org.jspecify.annotations.NullMarked;
