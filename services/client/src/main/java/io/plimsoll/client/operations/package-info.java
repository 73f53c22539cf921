/**
 * The commands that start, await and abort operations. Touches the server's /api/operations, and
 * holds a shutdown hook while one runs.
 */
@NullMarked
package io.plimsoll.client.operations;

import org.jspecify.annotations.NullMarked;
