package io.plimsoll.datastores;

import io.plimsoll.core.schema.TableSchema;
import org.jspecify.annotations.Nullable;

/**
 * What reading a container's schema found. With neither, it shows no columns just now, as an empty
 * file does.
 *
 * @param problem a sentence for why the columns could not be read
 */
public record SchemaResult(@Nullable TableSchema schema, @Nullable String problem) {}
