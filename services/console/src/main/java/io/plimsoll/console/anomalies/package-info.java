/**
 * The overview and the pages of anomalies. It may touch the features that the API has, and no SQL.
 */
@NullMarked
package io.plimsoll.console.anomalies;

import org.jspecify.annotations.NullMarked;
