/**
 * Takes load events over HTTP, and waits for their verdicts. Touches the containers and the
 * commands topic.
 */
@NullMarked
package io.plimsoll.catalog.loads;

import org.jspecify.annotations.NullMarked;
