/**
 * What the commands share: their context, common options and exit codes. Touches picocli, and no
 * feature's package.
 */
@NullMarked
package io.plimsoll.client.command;

import org.jspecify.annotations.NullMarked;
