package io.plimsoll.wire.stores;

import static io.plimsoll.wire.mappings.Scalars.decimal;

import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.history.Sample;
import io.plimsoll.core.history.Window;
import io.plimsoll.wire.avro.MonitorMessage;
import io.plimsoll.wire.avro.SampleState;
import io.plimsoll.wire.avro.WindowState;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import io.plimsoll.wire.mappings.CheckMapping;

/** The encodings of those core types that stores hold as they are. */
public final class StoreCodecs {
  public static final Codec<Monitor> MONITOR =
      AvroCodecs.singleObject(MonitorMessage.class)
          .mapped(CheckMapping::toAvro, CheckMapping::fromAvro);

  public static final Codec<Sample> SAMPLE =
      AvroCodecs.singleObject(SampleState.class).mapped(StoreCodecs::toAvro, StoreCodecs::fromAvro);

  public static final Codec<Window> WINDOW =
      AvroCodecs.singleObject(WindowState.class)
          .mapped(
              window ->
                  new WindowState(
                      window.sum().toPlainString(), window.count(), toAvro(window.last())),
              state ->
                  new Window(decimal(state.getSum()), state.getCount(), fromAvro(state.getLast())));

  private StoreCodecs() {}

  private static SampleState toAvro(Sample sample) {
    return new SampleState(sample.id(), sample.takenAt(), sample.value().toPlainString());
  }

  private static Sample fromAvro(SampleState state) {
    return new Sample(state.getId(), state.getTakenAt(), decimal(state.getValue()));
  }
}
