/** Where files are kept. The file readers reach them in no other way. */
@NullMarked
package io.plimsoll.datastores.storage;

import org.jspecify.annotations.NullMarked;
