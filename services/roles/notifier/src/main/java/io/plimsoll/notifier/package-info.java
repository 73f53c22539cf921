/**
 * Turns anomalies and errors into notices, groups them into messages, and sees each one delivered.
 * Touches core, wire and runtime, and no other service.
 */
@NullMarked
package io.plimsoll.notifier;

import org.jspecify.annotations.NullMarked;
