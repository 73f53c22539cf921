/** Checks, templates and quiet periods as people write them, in a file or in a request. */
@NullMarked
package io.plimsoll.checkfile.definitions;

import org.jspecify.annotations.NullMarked;
