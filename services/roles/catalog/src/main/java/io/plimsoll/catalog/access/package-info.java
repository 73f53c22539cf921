/** Who may do what: callers, levels and permissions. */
@NullMarked
package io.plimsoll.catalog.access;

import org.jspecify.annotations.NullMarked;
