package io.plimsoll.notifier;

import io.plimsoll.core.notices.DeliveryStatus;
import io.plimsoll.notifier.formats.Links;
import io.plimsoll.notifier.transports.Couriers;
import io.plimsoll.runtime.metrics.Instrument;
import io.plimsoll.runtime.roles.Daemons;
import io.plimsoll.runtime.roles.Health;
import io.plimsoll.runtime.roles.Platform;
import io.plimsoll.runtime.roles.Role;
import io.plimsoll.runtime.roles.RoleName;
import io.plimsoll.runtime.streams.StreamsRunner;
import jakarta.inject.Singleton;
import java.util.EnumSet;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The notifier as a service. */
@Singleton
public final class NotifierRole implements Role {
  private final StreamsRunner streams = StreamsRunner.unhurried("notifier");
  private final ExecutorService attempts =
      Executors.newCachedThreadPool(Daemons.named("notifier-courier"));
  private final Platform platform;

  NotifierRole(Platform platform) {
    this.platform = platform;
  }

  @Override
  public RoleName name() {
    return RoleName.NOTIFIER;
  }

  @Override
  public void start() {
    Couriers couriers =
        Couriers.of(
            platform.settings().notifier().destinations(),
            new Links(platform.consoleUrl()),
            attempts,
            platform.clock());
    for (String destination : platform.settings().notifier().types().keySet()) {
      EnumSet.complementOf(EnumSet.of(DeliveryStatus.QUEUED))
          .forEach(it -> Instrument.DELIVERY_ATTEMPTS.counter(destination, it.label()));
    }
    streams.start(
        platform,
        Notifier.blueprint(
            platform.topics(), platform.settings().retention(), couriers, platform.clock()));
  }

  @Override
  public void stop() {
    streams.stop();
    attempts.shutdownNow();
  }

  @Override
  public Health health() {
    return streams.health();
  }
}
