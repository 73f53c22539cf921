/** The {@code try} command: a first look at a datastore, with no server and no configuration. */
@NullMarked
package io.plimsoll.app.firstlook;

import org.jspecify.annotations.NullMarked;
