package io.plimsoll.wire.mappings;

import io.plimsoll.core.containers.NameLookup;
import io.plimsoll.wire.avro.NameLookupMessage;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;

/** Lookups of names in Avro. */
public final class NameLookupMapping {
  public static final Codec<NameLookup> CODEC =
      AvroCodecs.singleObject(NameLookupMessage.class)
          .mapped(NameLookupMapping::toAvro, NameLookupMapping::fromAvro);

  private NameLookupMapping() {}

  public static NameLookupMessage toAvro(NameLookup lookup) {
    return new NameLookupMessage(
        lookup.datastore(), lookup.names(), lookup.tables(), lookup.failed());
  }

  public static NameLookup fromAvro(NameLookupMessage message) {
    return new NameLookup(
        message.getDatastore(), message.getNames(), message.getTables(), message.getFailed());
  }
}
