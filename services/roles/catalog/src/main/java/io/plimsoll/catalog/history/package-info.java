/**
 * The daily summaries, kept for reading, and backtests over them. The evaluator's store is the one
 * that judges. Touches the catalog's database.
 */
@NullMarked
package io.plimsoll.catalog.history;

import org.jspecify.annotations.NullMarked;
