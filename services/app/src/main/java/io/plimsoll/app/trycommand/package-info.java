/** The {@code try} command: a first look at a datastore, with no server and no configuration. */
@NullMarked
package io.plimsoll.app.trycommand;

import org.jspecify.annotations.NullMarked;
