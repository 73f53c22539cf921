/**
 * Takes OpenLineage events, and shows what lies upstream and downstream. The measurer maps their
 * datasets. Touches Kafka and the catalog's database.
 */
@NullMarked
package io.plimsoll.catalog.lineage;

import org.jspecify.annotations.NullMarked;
