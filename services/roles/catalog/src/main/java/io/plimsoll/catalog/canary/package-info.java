/** Knowing that Plimsoll itself works: sending canaries round, and telling when they are late. */
@NullMarked
package io.plimsoll.catalog.canary;

import org.jspecify.annotations.NullMarked;
