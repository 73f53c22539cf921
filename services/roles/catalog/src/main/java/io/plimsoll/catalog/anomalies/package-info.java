/**
 * Anomalies for reading, and people's decisions on their way to the evaluator, which alone applies
 * them. Touches the catalog's database and, through the outbox, the triage topic.
 */
@NullMarked
package io.plimsoll.catalog.anomalies;

import org.jspecify.annotations.NullMarked;
