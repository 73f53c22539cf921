/**
 * The data of charts: a series by period, with a check's limits. It reads the database, and judges
 * only through {@code core}.
 */
@NullMarked
package io.plimsoll.catalog.charts;

import org.jspecify.annotations.NullMarked;
