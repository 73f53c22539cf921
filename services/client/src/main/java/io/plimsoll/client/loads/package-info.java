/**
 * The load command: reports a finished load and waits for its verdict. Touches the server's
 * /api/loads.
 */
@NullMarked
package io.plimsoll.client.loads;

import org.jspecify.annotations.NullMarked;
