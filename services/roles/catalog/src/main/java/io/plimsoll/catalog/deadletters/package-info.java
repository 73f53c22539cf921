/** Records that could not be used: it lists them, and puts them back on their topics. */
@NullMarked
package io.plimsoll.catalog.deadletters;

import org.jspecify.annotations.NullMarked;
