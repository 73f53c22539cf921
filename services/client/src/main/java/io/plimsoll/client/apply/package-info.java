/**
 * The apply and export commands. Apply sends checks as code, and points at the line at fault.
 * Touches the user's YAML files and the server.
 */
@NullMarked
package io.plimsoll.client.apply;

import org.jspecify.annotations.NullMarked;
