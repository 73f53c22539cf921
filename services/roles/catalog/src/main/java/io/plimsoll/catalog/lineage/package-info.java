/**
 * Takes OpenLineage events, whose datasets the measurer maps. Shows what lies upstream and
 * downstream, and looks upstream for the cause of a failure. Touches Kafka and the catalog's
 * database.
 */
@NullMarked
package io.plimsoll.catalog.lineage;

import org.jspecify.annotations.NullMarked;
