package io.plimsoll.tables.delta;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.deletionvectors.DeletionVectorUtils;
import io.plimsoll.datastores.tables.Deletes;
import io.plimsoll.datastores.tables.TableFile;
import io.plimsoll.datastores.tables.TableFolder;
import io.plimsoll.tables.LibraryFailures;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Reads the actions that add and remove a Delta table's files. */
final class DeltaFiles {
  private DeltaFiles() {}

  static TableFile of(JsonNode add, TableFolder folder) {
    Map<String, Optional<String>> partition = new HashMap<>();
    add.path("partitionValues")
        .properties()
        .forEach(
            it ->
                partition.put(
                    it.getKey().toLowerCase(Locale.ROOT).intern(),
                    Optional.ofNullable(it.getValue().textValue())
                        .filter(text -> !text.isEmpty())));
    return new TableFile(
        pathOf(add, folder),
        add.path("size").asLong(),
        storedRowsOf(add),
        Map.copyOf(partition),
        deletesOf(add));
  }

  /** Below the datastore's root. The log has it as a URI, in which a plus stands for itself. */
  static String pathOf(JsonNode action, TableFolder folder) {
    String uri = action.path("path").asText();
    String path = URLDecoder.decode(uri.replace("+", "%2B"), UTF_8);
    return uri.matches("(?s)(\\w+:)?/.*") ? folder.locate(path) : folder.resolve(path);
  }

  private static Deletes deletesOf(JsonNode action) {
    JsonNode vector = action.path("deletionVector");
    return vector.isObject()
        ? Deletes.of(
            new Vector(
                vector.path("storageType").asText().intern(),
                vector.path("pathOrInlineDv").asText(),
                vector.hasNonNull("offset") ? vector.path("offset").asInt() : null,
                vector.path("sizeInBytes").asInt(),
                vector.path("cardinality").asLong()))
        : Deletes.NONE;
  }

  /** Null if the writer kept no statistics. */
  static @Nullable Long storedRowsOf(JsonNode add) {
    try {
      JsonNode rows = DeltaLog.JSON.readTree(add.path("stats").asText("")).path("numRecords");
      return rows.isIntegralNumber() ? rows.asLong() : null;
    } catch (JsonProcessingException e) {
      return null;
    }
  }

  private record Vector(
      String storageType, String location, @Nullable Integer offset, int bytes, long rows)
      implements Deletes.Vector {
    @Override
    public void forEach(TableFolder folder, LongConsumer positions) throws IOException {
      try {
        DeletionVectorDescriptor stored =
            new DeletionVectorDescriptor(
                storageType, location, Optional.ofNullable(offset), bytes, rows);
        Arrays.stream(
                DeletionVectorUtils.loadNewDvAndBitmap(
                        new DeltaEngine(folder, null), DeltaStorage.TABLE, stored)
                    ._2
                    .toArray())
            .forEach(positions);
      } catch (RuntimeException e) {
        throw LibraryFailures.explained(e, folder);
      }
    }
  }
}
