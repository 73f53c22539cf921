package io.plimsoll.catalog.operations;

import io.plimsoll.core.input.Labelled;

/** What an operation does. */
enum OperationType implements Labelled {
  SCAN,
  SYNC,
  PROFILE,
  VALIDATE,
  IMPORT,
  REBASELINE,
  BACKFILL
}
