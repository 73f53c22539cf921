package io.plimsoll.core.scans;

/** A command whose kind says all there is to say. */
public record Errand(Kind kind, Scan scan) implements Command {}
