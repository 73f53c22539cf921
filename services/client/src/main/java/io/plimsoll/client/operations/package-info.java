/**
 * The commands that start an operation and wait for its end. Touches the server's /api/operations.
 */
@NullMarked
package io.plimsoll.client.operations;

import org.jspecify.annotations.NullMarked;
