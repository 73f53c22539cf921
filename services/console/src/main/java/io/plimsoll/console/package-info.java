/**
 * The web console: what all its pages share. Pages translate and delegate to the same features as
 * the API, and hold no SQL and no rule of their own.
 */
@NullMarked
package io.plimsoll.console;

import org.jspecify.annotations.NullMarked;
