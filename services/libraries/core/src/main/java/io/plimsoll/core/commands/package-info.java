/** What the measurer can be asked to do with a container. */
@NullMarked
package io.plimsoll.core.commands;

import org.jspecify.annotations.NullMarked;
