package io.plimsoll.evaluator;

import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.forecasts.Forecaster;
import io.plimsoll.runtime.streams.Store;
import io.plimsoll.runtime.streams.StoreDefinition;
import io.plimsoll.runtime.streams.Task;
import io.plimsoll.wire.messages.LearnedOutlook;
import io.plimsoll.wire.messages.StudyRequest;
import io.plimsoll.wire.topics.Keys;
import io.plimsoll.wire.topics.Topic;
import java.time.Duration;
import java.time.Instant;

/**
 * The limits that inference has learned ahead for each {@code dynamicThreshold} check.
 *
 * <p>An outlook is used only if it follows from exactly the readings now in history. After an
 * import, a rerun or a triage, or while inference is behind, the learner runs here instead, so no
 * verdict depends on timing.
 */
final class Outlooks {
  static final StoreDefinition<LearnedOutlook> STORE =
      new StoreDefinition<>("outlooks", LearnedOutlook.CODEC);

  /** One that has not been replaced for so long most likely belongs to an archived check. */
  private static final Duration KEPT_FOR = Duration.ofDays(35);

  private final Task task;
  private final Topic<StudyRequest> studies;
  private final Store<LearnedOutlook> outlooks;

  Outlooks(Task task, Topic<StudyRequest> studies) {
    this.task = task;
    this.studies = studies;
    this.outlooks = task.store(STORE);
  }

  void onLearned(LearnedOutlook learned) {
    outlooks.put(Keys.of(learned.container(), learned.checkId()), learned);
  }

  /** Each forecast also asks for the next. */
  Forecaster of(ContainerName container, long checkId) {
    return (study, next) -> {
      task.publish(studies, new StudyRequest(container, checkId, study.plus(next)));
      return outlooks
          .get(Keys.of(container, checkId))
          .filter(
              learned ->
                  learned.study().equals(new StudyRequest(container, checkId, study).fingerprint()))
          .map(learned -> learned.outlook().forecast(next.day(), next.time()))
          .orElseGet(() -> Forecaster.AFRESH.forecast(study, next));
    };
  }

  void forgetUnused() {
    Instant horizon = task.now().minus(KEPT_FOR);
    outlooks.sweep(it -> it.learnedAt().isBefore(horizon));
  }
}
