package io.plimsoll.core.columns;

/** A query, and what it found. */
public record ProfiledDays(ProfileQuery query, ProfileResult result) {}
