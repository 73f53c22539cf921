package io.plimsoll.wire.mappings;

import static io.plimsoll.wire.mappings.AvroConversions.each;

import io.plimsoll.core.checks.ManagedCheckKind;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.input.Labelled;
import io.plimsoll.core.input.Times;
import io.plimsoll.core.learning.managed.DatedLimits;
import io.plimsoll.core.learning.managed.LearnedLimits;
import io.plimsoll.wire.avro.DatedLimitsMessage;
import io.plimsoll.wire.avro.LearnedLimitsMessage;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;

/** Learned limits. */
public final class LearningMapping {
  public static final Codec<LearnedLimits> CODEC =
      AvroCodecs.singleObject(LearnedLimitsMessage.class)
          .mapped(LearningMapping::toAvro, LearningMapping::fromAvro);

  private LearningMapping() {}

  public static LearnedLimitsMessage toAvro(LearnedLimits limits) {
    return new LearnedLimitsMessage(
        limits.container().datastore(),
        limits.container().name(),
        limits.learner().label(),
        limits.timeZone().getId(),
        each(
            limits.datedLimits(),
            datedLimits ->
                new DatedLimitsMessage(
                    datedLimits.through(), each(datedLimits.ranges(), CheckMapping::toAvro))));
  }

  public static LearnedLimits fromAvro(LearnedLimitsMessage limits) {
    return new LearnedLimits(
        new ContainerName(limits.getDatastore(), limits.getContainer()),
        Labelled.parse("learner", limits.getLearner(), ManagedCheckKind.class),
        Times.parseZone("time_zone", limits.getTimeZone()),
        each(
            limits.getLimits(),
            dayLimits ->
                new DatedLimits(
                    dayLimits.getThrough(), each(dayLimits.getRanges(), CheckMapping::fromAvro))));
  }
}
