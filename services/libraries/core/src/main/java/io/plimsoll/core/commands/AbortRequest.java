package io.plimsoll.core.commands;

import io.plimsoll.core.scans.Scan;

/** Withdraws the command that had the same scan. */
public record AbortRequest(Scan scan) implements Command {}
