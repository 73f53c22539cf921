/**
 * Which container a name means, however it spells the table. It asks the datastores through the
 * measurer.
 */
@NullMarked
package io.plimsoll.catalog.names;

import org.jspecify.annotations.NullMarked;
