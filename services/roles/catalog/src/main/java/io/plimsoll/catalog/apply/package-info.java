/**
 * Checks as code: makes the catalog match YAML files, all or nothing, and exports it as one. This
 * package runs an apply in transactions. {@code plan} works out what to write, and {@code changes}
 * writes it.
 */
@NullMarked
package io.plimsoll.catalog.apply;

import org.jspecify.annotations.NullMarked;
