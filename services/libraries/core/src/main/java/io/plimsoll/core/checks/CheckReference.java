package io.plimsoll.core.checks;

/** Names the check behind a result or an anomaly, as it was then. */
public record CheckReference(long id, Revision revision, String name, String rule) {}
