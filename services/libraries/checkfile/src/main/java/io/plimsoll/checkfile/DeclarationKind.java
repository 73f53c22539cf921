package io.plimsoll.checkfile;

import io.plimsoll.core.input.Labelled;

/**
 * What a file can declare. Each is matched by its name, and belongs to the source that last applied
 * it.
 */
public enum DeclarationKind implements Labelled {
  TEMPLATE,
  PATTERN,
  CONTAINER,
  QUIET_PERIOD,
  ROUTE
}
