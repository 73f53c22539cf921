/**
 * JSON as maps, lists and scalars. It uses only Jackson's streaming parser, because a command that
 * a pipeline waits for cannot spare the time that an object mapper takes to start.
 */
@NullMarked
package io.plimsoll.json;

import org.jspecify.annotations.NullMarked;
