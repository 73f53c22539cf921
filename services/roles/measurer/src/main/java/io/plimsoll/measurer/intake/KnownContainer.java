package io.plimsoll.measurer.intake;

import io.plimsoll.measurer.avro.KnownContainerState;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;

/**
 * What intake knows of a container.
 *
 * @param registered false if a load was sent to it, but its monitor has not come yet
 * @param checked whether it has an Active check
 */
record KnownContainer(boolean registered, boolean checked, boolean computed) {
  static final Codec<KnownContainer> CODEC =
      AvroCodecs.singleObject(KnownContainerState.class)
          .mapped(
              it -> new KnownContainerState(it.registered, it.checked, it.computed),
              it -> new KnownContainer(it.getRegistered(), it.getChecked(), it.getComputed()));
}
