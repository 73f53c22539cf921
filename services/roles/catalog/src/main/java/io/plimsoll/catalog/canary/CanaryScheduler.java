package io.plimsoll.catalog.canary;

import io.plimsoll.catalog.database.Database;
import io.plimsoll.core.input.Text;
import io.plimsoll.runtime.kafka.Publisher;
import io.plimsoll.runtime.metrics.ServiceMeter;
import io.plimsoll.runtime.roles.ServiceContext;
import io.plimsoll.runtime.settings.CanarySettings;
import io.plimsoll.wire.messages.Canary;
import io.plimsoll.wire.topics.Topic;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The thread that sends canaries, looks for their return, and calls the heartbeat. */
public final class CanaryScheduler implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(CanaryScheduler.class);

  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(work -> new Thread(work, "catalog-canary"));
  private final Canaries canaries;
  private final Optional<Heartbeat> heartbeat;
  private boolean failing;

  private CanaryScheduler(Canaries canaries, Optional<Heartbeat> heartbeat) {
    this.canaries = canaries;
    this.heartbeat = heartbeat;
  }

  public static CanaryScheduler start(
      ServiceContext context, Database database, Publisher publisher) {
    CanarySettings settings = context.settings().canary();
    Topic<Canary> topic = context.topics().canaries();
    Canaries canaries =
        new Canaries(
            database,
            topic,
            () -> publisher.partitionsOf(topic),
            settings.interval(),
            context.clock());
    canaries.refresh();
    ServiceMeter.CANARY_AGE_SECONDS.watch(() -> secondsOf(canaries.age()));
    for (Canary.Stage stage : Canary.Stage.values()) {
      ServiceMeter.CANARY_STAGE_AGE_SECONDS.watch(
          () -> secondsOf(canaries.ageAt(stage)), stage.label());
    }
    CanaryScheduler scheduler =
        new CanaryScheduler(
            canaries, Optional.ofNullable(settings.heartbeatUrl()).map(Heartbeat::new));
    Future<?> unused =
        scheduler.thread.scheduleWithFixedDelay(scheduler::tick, 0, 1, TimeUnit.SECONDS);
    return scheduler;
  }

  @Override
  public void close() {
    thread.shutdownNow();
  }

  private void tick() {
    try {
      canaries.refresh();
      var unused = heartbeat.flatMap(it -> canaries.recentRound().map(it::beat));
      canaries.sendIfDue();
      failing = false;
    } catch (RuntimeException e) {
      if (!failing && !thread.isShutdown()) {
        LOG.warn(
            "No canary is sent until this passes: {}",
            Text.shortened(String.valueOf(e.getMessage())));
      }
      failing = true;
    }
  }

  private static double secondsOf(Duration age) {
    return age.toMillis() / 1000.0;
  }
}
