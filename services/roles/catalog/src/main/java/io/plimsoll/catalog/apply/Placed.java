package io.plimsoll.catalog.apply;

/** Something that was read, and where. */
record Placed<T>(T value, Origin origin) {}
