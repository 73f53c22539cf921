package io.plimsoll.wire.mappings;

import static io.plimsoll.wire.mappings.Scalars.each;

import io.plimsoll.core.checks.Learner;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.input.Labelled;
import io.plimsoll.core.input.Times;
import io.plimsoll.core.learning.LearnedLimits;
import io.plimsoll.core.learning.Lesson;
import io.plimsoll.wire.avro.LearnedLimitsMessage;
import io.plimsoll.wire.avro.LessonMessage;

/** Learned limits. */
public final class LearningMapping {
  private LearningMapping() {}

  public static LearnedLimitsMessage toAvro(LearnedLimits limits) {
    return new LearnedLimitsMessage(
        limits.container().datastore(),
        limits.container().name(),
        limits.learner().label(),
        limits.timeZone().getId(),
        each(
            limits.lessons(),
            lesson ->
                new LessonMessage(lesson.through(), each(lesson.ranges(), CheckMapping::toAvro))));
  }

  public static LearnedLimits fromAvro(LearnedLimitsMessage limits) {
    return new LearnedLimits(
        new ContainerName(limits.getDatastore(), limits.getContainer()),
        Labelled.parse("learner", limits.getLearner(), Learner.class),
        Times.parseZone("time_zone", limits.getTimeZone()),
        each(
            limits.getLessons(),
            lesson ->
                new Lesson(lesson.getThrough(), each(lesson.getRanges(), CheckMapping::fromAvro))));
  }
}
