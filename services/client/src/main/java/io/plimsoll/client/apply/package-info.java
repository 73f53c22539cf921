/**
 * The apply command: sends checks as code, and points at the line at fault. Touches the user's YAML
 * files and the server's /api/apply.
 */
@NullMarked
package io.plimsoll.client.apply;

import org.jspecify.annotations.NullMarked;
