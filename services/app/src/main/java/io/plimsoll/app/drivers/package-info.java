/** Fetching the JDBC drivers that are not shipped. */
@NullMarked
package io.plimsoll.app.drivers;

import org.jspecify.annotations.NullMarked;
