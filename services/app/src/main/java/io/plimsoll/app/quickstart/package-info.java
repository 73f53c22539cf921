/** The commands {@code try} and {@code watch}, which need only a URL or a folder. */
@NullMarked
package io.plimsoll.app.quickstart;

import org.jspecify.annotations.NullMarked;
