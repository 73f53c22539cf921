/** Finds a storage's containers, and a container's files. */
@NullMarked
package io.plimsoll.datastores.files.listing;

import org.jspecify.annotations.NullMarked;
