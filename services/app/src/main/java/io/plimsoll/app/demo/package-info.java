/**
 * The demo: sample files with weeks of history, and a tour of them through the real services.
 * Touches the server and the client's commands, as a user would.
 */
@NullMarked
package io.plimsoll.app.demo;

import org.jspecify.annotations.NullMarked;
