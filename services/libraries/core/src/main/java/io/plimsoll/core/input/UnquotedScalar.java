package io.plimsoll.core.input;

/** A YAML scalar without quotes. It takes its type from the field: {@code name: no} is text. */
public record UnquotedScalar(String text) {}
