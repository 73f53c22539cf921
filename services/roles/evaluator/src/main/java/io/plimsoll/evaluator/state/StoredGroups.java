package io.plimsoll.evaluator.state;

import static io.plimsoll.wire.mappings.AvroConversions.each;

import io.plimsoll.core.history.GroupValue;
import io.plimsoll.core.history.GroupValues;
import io.plimsoll.core.history.Sample;
import io.plimsoll.evaluator.avro.GroupsState;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import io.plimsoll.wire.mappings.ValueMapping;
import java.util.List;

/** The groups of one business date's last run, and which run that was. */
public record StoredGroups(Sample run, List<GroupValue> groups) {
  public static final Codec<StoredGroups> CODEC =
      AvroCodecs.singleObject(GroupsState.class)
          .mapped(
              kept ->
                  new GroupsState(
                      HistoryCodecs.toAvro(kept.run()), each(kept.groups(), ValueMapping::toAvro)),
              state ->
                  new StoredGroups(
                      HistoryCodecs.fromAvro(state.getRun()),
                      each(state.getGroups(), ValueMapping::fromAvro)));

  public GroupValues toGroups() {
    return GroupValues.of(groups, run.value().toDecimal().longValue());
  }
}
