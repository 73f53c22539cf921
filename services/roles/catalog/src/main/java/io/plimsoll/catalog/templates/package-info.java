/** The stored templates: people's own, listed beside the built-in ones. */
@NullMarked
package io.plimsoll.catalog.templates;

import org.jspecify.annotations.NullMarked;
