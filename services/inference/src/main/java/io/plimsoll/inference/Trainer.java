package io.plimsoll.inference;

import io.micrometer.core.instrument.Timer;
import io.plimsoll.core.adaptive.Sensitivity;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.forecasts.SeriesModel;
import io.plimsoll.runtime.metrics.Instrument;
import io.plimsoll.runtime.streams.Store;
import io.plimsoll.runtime.streams.StoreDefinition;
import io.plimsoll.runtime.streams.Task;
import io.plimsoll.wire.topics.Keys;
import io.plimsoll.wire.topics.Topic;
import io.plimsoll.wire.training.LearnedForecast;
import io.plimsoll.wire.training.TrainingReply;
import io.plimsoll.wire.training.TrainingRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Does what the evaluator's training requests ask. A small one, such as a load's one step, is done
 * at once. Large ones take turns by container, each turn in a transaction of its own.
 */
final class Trainer {
  static final StoreDefinition<TrainingRequest> QUEUE =
      new StoreDefinition<>("training-queue", TrainingRequest.CODEC);

  /** A whole poll of such requests is still done well within one transaction. */
  private static final int SMALL_COST = 100;

  private final Task task;
  private final Topic<TrainingReply> replies;
  private final ModelStore models;
  private final Store<TrainingRequest> queue;
  private final Timer learning = Instrument.LEARNING.timer("dynamic_threshold");
  private String servedUpTo = "";
  private boolean turnIsScheduled;
  private boolean mayBeQueued = true;

  Trainer(Task task, Topic<TrainingReply> replies, ModelStore models) {
    this.task = task;
    this.replies = replies;
    this.models = models;
    this.queue = task.store(QUEUE);
  }

  void onRequest(TrainingRequest request) {
    boolean large = request.cost() > SMALL_COST;
    if ((large && turnIsScheduled) || hasQueued(request.container())) {
      queue.put(Keys.of(request.container(), Keys.ordered(request.id())), request);
      mayBeQueued = true;
      scheduleTurn();
      return;
    }
    if (large) {
      scheduleTurn();
    }
    serve(request);
  }

  /** A restart forgets the turn that was scheduled. */
  void resume() {
    if (mayBeQueued && !turnIsScheduled) {
      takeTurn();
    }
  }

  private boolean hasQueued(ContainerName container) {
    return mayBeQueued && !queue.first(Keys.prefix(container), 1).isEmpty();
  }

  private void takeTurn() {
    for (int budget = TrainingRequest.MAX_COST; budget > 0 && mayBeQueued; ) {
      Optional<Store.Entry<TrainingRequest>> next =
          queue.firstAfter(servedUpTo).or(() -> queue.firstAfter(""));
      mayBeQueued = next.isPresent();
      if (next.isPresent()) {
        TrainingRequest request = next.get().value();
        scheduleTurn();
        queue.delete(next.get().key());
        servedUpTo = Keys.of(request.container(), Keys.ordered(Long.MAX_VALUE));
        budget -= request.cost();
        task.attempt("A training request of " + request.container(), () -> serve(request));
      }
    }
  }

  private void scheduleTurn() {
    if (!turnIsScheduled) {
      turnIsScheduled = true;
      task.soon(
          () -> {
            turnIsScheduled = false;
            takeTurn();
          });
    }
  }

  private void serve(TrainingRequest request) {
    learning.record(() -> learn(request));
    task.commitSoon();
  }

  private void learn(TrainingRequest request) {
    List<LearnedForecast> forecasts = new ArrayList<>();
    List<String> lost = new ArrayList<>();
    for (TrainingRequest.Job job : request.jobs()) {
      SeriesModel model =
          job.slice().applyTo(models.of(request.container(), job.series())).orElse(null);
      if (model == null) {
        lost.add(job.series());
        continue;
      }
      for (Sensitivity sensitivity : job.sensitivities()) {
        if (forecasts.size() == TrainingReply.MAX_FORECASTS) {
          task.publish(
              replies,
              new TrainingReply(request.container(), request.id(), forecasts, List.of(), false));
          forecasts = new ArrayList<>();
        }
        forecasts.add(
            new LearnedForecast(
                job.series(),
                sensitivity,
                job.slice().end(),
                model.forecast(job.dates(), sensitivity)));
      }
    }
    task.publish(
        replies, new TrainingReply(request.container(), request.id(), forecasts, lost, true));
  }
}
