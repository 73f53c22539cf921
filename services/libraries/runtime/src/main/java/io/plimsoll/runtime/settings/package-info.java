/**
 * Reads the operator's configuration once, into records, and says in one line what is wrong with
 * it. Touches core and SmallRye Config.
 */
@NullMarked
package io.plimsoll.runtime.settings;

import org.jspecify.annotations.NullMarked;
