package io.plimsoll.measurer.datastores;

/**
 * Where a container's rows are.
 *
 * @param sql what follows {@code FROM}, with every name in it already quoted
 */
public record Source(String sql) {}
