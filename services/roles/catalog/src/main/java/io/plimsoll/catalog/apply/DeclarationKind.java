package io.plimsoll.catalog.apply;

import io.plimsoll.core.input.Labelled;

/**
 * What a file can declare. Each is matched by its name, and belongs to the source that last applied
 * it.
 */
enum DeclarationKind implements Labelled {
  TEMPLATE,
  PATTERN,
  CONTAINER,
  QUIET_PERIOD,
  ROUTE
}
