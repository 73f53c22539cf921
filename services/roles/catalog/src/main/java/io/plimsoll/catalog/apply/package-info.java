/**
 * Checks as code: makes the catalog match YAML files, all or nothing, and writes it out as one.
 * Touches containers, checks, templates, quiet periods and routes.
 */
@NullMarked
package io.plimsoll.catalog.apply;

import org.jspecify.annotations.NullMarked;
