/**
 * The values of the state stores, each with its encoding. Their changelogs outlive releases.
 * Touches core, the mappings and the generated classes.
 */
@NullMarked
package io.plimsoll.wire.stores;

import org.jspecify.annotations.NullMarked;
