/** What the dialects of warehouses share. Each adds only what sets its engine apart. */
@NullMarked
package io.plimsoll.datastores.connectors.warehouse;

import org.jspecify.annotations.NullMarked;
