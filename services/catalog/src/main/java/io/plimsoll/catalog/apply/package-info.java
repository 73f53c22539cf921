/**
 * Checks as code: reads YAML and makes the catalog match it, all or nothing. Touches the containers
 * and the checks.
 */
@NullMarked
package io.plimsoll.catalog.apply;

import org.jspecify.annotations.NullMarked;
