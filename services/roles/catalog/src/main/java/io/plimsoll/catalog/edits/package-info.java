/**
 * People's changes to one check, container or template. Each is authorized and tried on its
 * datastore before it is saved.
 */
@NullMarked
package io.plimsoll.catalog.edits;

import org.jspecify.annotations.NullMarked;
