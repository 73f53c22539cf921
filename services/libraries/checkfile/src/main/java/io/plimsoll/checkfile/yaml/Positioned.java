package io.plimsoll.checkfile.yaml;

/** Something that was read, and where. */
public record Positioned<T>(T value, SourcePosition origin) {}
