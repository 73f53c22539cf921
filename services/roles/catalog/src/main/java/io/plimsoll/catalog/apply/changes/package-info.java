/**
 * Writes the templates, containers, patterns, quiet periods and routes of an apply, and reports
 * each change.
 */
@NullMarked
package io.plimsoll.catalog.apply.changes;

import org.jspecify.annotations.NullMarked;
