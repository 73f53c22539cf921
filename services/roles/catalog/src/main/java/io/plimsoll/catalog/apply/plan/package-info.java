/** What the files ask of each container, and whether that can work. It changes nothing. */
@NullMarked
package io.plimsoll.catalog.apply.plan;

import org.jspecify.annotations.NullMarked;
