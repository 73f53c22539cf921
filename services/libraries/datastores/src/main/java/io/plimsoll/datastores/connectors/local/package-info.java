/** Folders on the local file system. */
@NullMarked
package io.plimsoll.datastores.connectors.local;

import org.jspecify.annotations.NullMarked;
