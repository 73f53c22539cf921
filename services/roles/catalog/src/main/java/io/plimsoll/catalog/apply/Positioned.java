package io.plimsoll.catalog.apply;

/** Something that was read, and where. */
record Positioned<T>(T value, SourcePosition origin) {}
