/**
 * The way in: puts the client's commands on a command line, and finds the server for them. Touches
 * the process's environment and the files under the user's Plimsoll home.
 */
@NullMarked
package io.plimsoll.client;

import org.jspecify.annotations.NullMarked;
