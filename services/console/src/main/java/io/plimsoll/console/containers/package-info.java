/**
 * The pages of datastores, containers and operations. It may touch the features that the API has,
 * and no SQL.
 */
@NullMarked
package io.plimsoll.console.containers;

import org.jspecify.annotations.NullMarked;
