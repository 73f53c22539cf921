/** Reads a user's text file within the size limit. Touches only the file that it is given. */
@NullMarked
package io.plimsoll.client.files;

import org.jspecify.annotations.NullMarked;
