package io.plimsoll.inference;

import io.micrometer.core.instrument.Timer;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.learning.training.SeriesModel;
import io.plimsoll.runtime.metrics.ServiceMeter;
import io.plimsoll.runtime.streams.DeferredWork;
import io.plimsoll.runtime.streams.StoreDefinition;
import io.plimsoll.runtime.streams.TaskContext;
import io.plimsoll.runtime.streams.TypedStore;
import io.plimsoll.wire.codecs.Keys;
import io.plimsoll.wire.topics.Topic;
import io.plimsoll.wire.training.LearnedForecast;
import io.plimsoll.wire.training.TrainingReply;
import io.plimsoll.wire.training.TrainingRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Does what the evaluator's training requests ask. A small one, such as a load's one step, is done
 * at once. Large ones take turns by container, and a commit follows each round of turns.
 */
final class Trainer {
  static final StoreDefinition<TrainingRequest> QUEUE =
      new StoreDefinition<>("training-queue", TrainingRequest.CODEC);

  /** A whole poll of such requests is still done well within one transaction. */
  private static final int SMALL_COST = 200;

  private final TaskContext task;
  private final Topic<TrainingReply> replies;
  private final ModelStore models;
  private final TypedStore<TrainingRequest> queue;
  private final Timer learning = ServiceMeter.LEARNING.timer("dynamic_threshold");
  private final DeferredWork nextBatch;
  private String servedUpTo = "";
  private boolean mayBeQueued = true;

  Trainer(TaskContext task, Topic<TrainingReply> replies, ModelStore models) {
    this.task = task;
    this.replies = replies;
    this.models = models;
    this.queue = task.store(QUEUE);
    this.nextBatch = task.deferred(this::runBatch);
  }

  void onRequest(TrainingRequest request) {
    boolean large = request.cost() > SMALL_COST;
    if ((large && nextBatch.isScheduled()) || hasQueued(request.container())) {
      queue.put(Keys.of(request.container(), Keys.ordered(request.id())), request);
      mayBeQueued = true;
      nextBatch.schedule();
      return;
    }
    if (large) {
      nextBatch.schedule();
    }
    serve(request);
  }

  /** A restart forgets the turn that was scheduled. */
  void resume() {
    if (mayBeQueued && !nextBatch.isScheduled()) {
      runBatch();
    }
  }

  /** Tells the evaluator that queued requests are not lost, however long the queue. */
  void acknowledgeQueued() {
    if (mayBeQueued) {
      for (String key : queue.keys()) {
        List<String> parts = Keys.split(key);
        task.publish(
            replies,
            TrainingReply.partial(
                ContainerName.parse("key", parts.get(0)), Long.parseLong(parts.get(1)), List.of()));
      }
    }
  }

  private boolean hasQueued(ContainerName container) {
    return mayBeQueued && !queue.first(Keys.prefix(container), 1).isEmpty();
  }

  private void runBatch() {
    for (int budget = TrainingRequest.MAX_COST / 2; budget > 0 && mayBeQueued; ) {
      Optional<TypedStore.Entry<TrainingRequest>> next =
          queue.firstAfter(servedUpTo).or(() -> queue.firstAfter(""));
      mayBeQueued = next.isPresent();
      if (next.isPresent()) {
        TrainingRequest request = next.get().value();
        nextBatch.schedule();
        queue.delete(next.get().key());
        servedUpTo = Keys.of(request.container(), Keys.ordered(Long.MAX_VALUE));
        budget -= request.cost();
        serve(request);
      }
    }
  }

  private void serve(TrainingRequest request) {
    learning.record(() -> learn(request));
    if (request.awaited() || request.cost() > SMALL_COST) {
      task.commitSoon();
    }
  }

  private void learn(TrainingRequest request) {
    ContainerName container = request.container();
    List<LearnedForecast> forecasts = new ArrayList<>();
    List<String> lost = new ArrayList<>();
    List<String> failed = new ArrayList<>();
    for (TrainingRequest.Job job : request.jobs()) {
      boolean done =
          task.attempt(
              "The series %s of %s".formatted(job.series(), container),
              () ->
                  job.slice()
                      .applyTo(models.of(container, job.series()))
                      .ifPresentOrElse(
                          model -> forecasts.addAll(forecastsOf(job, model)),
                          () -> lost.add(job.series())));
      if (!done) {
        failed.add(job.series());
      }
    }
    int sent = 0;
    for (;
        forecasts.size() - sent > TrainingReply.MAX_FORECASTS;
        sent += TrainingReply.MAX_FORECASTS) {
      task.publish(
          replies,
          TrainingReply.partial(
              container,
              request.id(),
              forecasts.subList(sent, sent + TrainingReply.MAX_FORECASTS)));
    }
    task.publish(
        replies,
        new TrainingReply(
            container,
            request.id(),
            forecasts.subList(sent, forecasts.size()),
            lost,
            failed,
            true));
  }

  private static List<LearnedForecast> forecastsOf(TrainingRequest.Job job, SeriesModel model) {
    return job.sensitivities().stream()
        .map(
            it ->
                new LearnedForecast(
                    job.series(), it, job.slice().end(), model.forecast(job.dates(), it)))
        .toList();
  }
}
