/** The commands that write and restore a backup. They touch one file, and the server. */
@NullMarked
package io.plimsoll.client.backups;

import org.jspecify.annotations.NullMarked;
