/**
 * The executable: one command line over the client, the server and the demo. Touches every module;
 * nothing depends on it.
 */
@NullMarked
package io.plimsoll.app;

import org.jspecify.annotations.NullMarked;
