package io.plimsoll.datastores.tables;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table, or a field of a struct, and how to find it in a Parquet file.
 *
 * @param key stays the same when the column is renamed
 * @param fieldId finds it in a file that has field ids; null if only its names do
 * @param storedNames find it in any other file, in any letter case
 * @param initialValue as text, for the files that were written before it was added
 */
public record TableColumn(
    String name,
    String key,
    TableType type,
    @Nullable Integer fieldId,
    List<String> storedNames,
    @Nullable String initialValue) {}
