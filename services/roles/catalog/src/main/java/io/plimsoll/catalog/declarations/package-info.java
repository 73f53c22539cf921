/**
 * What earlier applies have declared, and the checks that their patterns give to a new container.
 */
@NullMarked
package io.plimsoll.catalog.declarations;

import org.jspecify.annotations.NullMarked;
