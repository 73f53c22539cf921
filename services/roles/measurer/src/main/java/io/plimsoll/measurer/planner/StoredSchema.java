package io.plimsoll.measurer.planner;

import static io.plimsoll.wire.mappings.AvroConversions.each;

import io.plimsoll.core.schema.SchemaBaseline;
import io.plimsoll.core.schema.SchemaVersion;
import io.plimsoll.measurer.avro.SchemaBaselineState;
import io.plimsoll.measurer.avro.StoredSchemaState;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import io.plimsoll.wire.mappings.SchemaMapping;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What is remembered of a container's columns.
 *
 * @param baselines by check, since checks are judged at different readings
 * @param queryHash of a computed container's SELECT; whoever edits that means to change its columns
 * @param brokenTimeColumn the time column of {@code auto}, while a change to it is not accepted
 */
record StoredSchema(
    SchemaVersion latest,
    Map<Long, SchemaBaseline> baselines,
    int queryHash,
    @Nullable String brokenTimeColumn) {
  static final Codec<StoredSchema> CODEC =
      AvroCodecs.singleObject(StoredSchemaState.class)
          .mapped(StoredSchema::toAvro, StoredSchema::fromAvro);

  private StoredSchemaState toAvro() {
    return new StoredSchemaState(
        SchemaMapping.toAvro(latest),
        each(List.copyOf(baselines.entrySet()), it -> toAvro(it.getKey(), it.getValue())),
        queryHash,
        brokenTimeColumn);
  }

  private static SchemaBaselineState toAvro(long checkId, SchemaBaseline baseline) {
    Map<String, Long> since = new TreeMap<>();
    baseline.since().forEach((change, time) -> since.put(change, time.toEpochMilli()));
    return new SchemaBaselineState(checkId, SchemaMapping.toAvro(baseline.accepted()), since);
  }

  private static StoredSchema fromAvro(StoredSchemaState state) {
    Map<Long, SchemaBaseline> baselines = new TreeMap<>();
    for (SchemaBaselineState it : state.getBaselines()) {
      Map<String, Instant> since = new TreeMap<>();
      it.getSince().forEach((change, millis) -> since.put(change, Instant.ofEpochMilli(millis)));
      baselines.put(
          it.getCheckId(), new SchemaBaseline(SchemaMapping.fromAvro(it.getAccepted()), since));
    }
    return new StoredSchema(
        SchemaMapping.fromAvro(state.getLatest()),
        baselines,
        state.getQueryHash(),
        state.getBrokenTimeColumn());
  }
}
