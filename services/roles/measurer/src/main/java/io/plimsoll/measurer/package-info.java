/**
 * Turns loads and commands into measurements: takes them in, plans readings, and takes those.
 * Touches core, wire, runtime and datastores, and no other service.
 */
@NullMarked
package io.plimsoll.measurer;

import org.jspecify.annotations.NullMarked;
