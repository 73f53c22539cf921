package io.plimsoll.wire.stores;

import static io.plimsoll.wire.mappings.Scalars.each;

import io.plimsoll.core.history.Groups;
import io.plimsoll.core.history.Part;
import io.plimsoll.core.history.Sample;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import io.plimsoll.wire.mappings.ValueMapping;
import java.util.List;

/** The groups of one business date's last run, and which run that was. */
public record KeptGroups(Sample run, List<Part> groups) {
  public static final Codec<KeptGroups> CODEC =
      AvroCodecs.singleObject(io.plimsoll.wire.avro.GroupsState.class)
          .mapped(
              kept ->
                  new io.plimsoll.wire.avro.GroupsState(
                      StoreCodecs.toAvro(kept.run()), each(kept.groups(), ValueMapping::toAvro)),
              state ->
                  new KeptGroups(
                      StoreCodecs.fromAvro(state.getRun()),
                      each(state.getGroups(), ValueMapping::fromAvro)));

  public Groups toGroups() {
    return Groups.of(groups, run.value().toDecimal().longValue());
  }
}
