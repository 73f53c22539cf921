/**
 * Templates: partial checks, built in or people's own. It changes checks only through {@code
 * checks}.
 */
@NullMarked
package io.plimsoll.catalog.templates;

import org.jspecify.annotations.NullMarked;
