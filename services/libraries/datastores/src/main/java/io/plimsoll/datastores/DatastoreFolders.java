package io.plimsoll.datastores;

import java.nio.file.Path;

/**
 * The folders that datastores are opened with.
 *
 * @param base where a relative path in a URL starts
 * @param plugins holds the jars of the JDBC drivers that Plimsoll does not ship
 * @param spill for temporary files
 */
public record DatastoreFolders(Path base, Path plugins, Path spill) {}
