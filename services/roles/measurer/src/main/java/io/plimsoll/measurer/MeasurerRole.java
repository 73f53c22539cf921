package io.plimsoll.measurer;

import io.plimsoll.measurer.datastores.engines.Folders;
import io.plimsoll.measurer.intake.DatasetMap;
import io.plimsoll.measurer.intake.Intake;
import io.plimsoll.measurer.planner.Planner;
import io.plimsoll.measurer.workers.RequestChannel;
import io.plimsoll.measurer.workers.Workers;
import io.plimsoll.runtime.roles.Health;
import io.plimsoll.runtime.roles.Platform;
import io.plimsoll.runtime.roles.Role;
import io.plimsoll.runtime.roles.RoleName;
import io.plimsoll.runtime.settings.Settings;
import io.plimsoll.runtime.streams.StreamsRunner;
import jakarta.inject.Singleton;

/** The measurer as a service: two topologies, and the workers that query datastores. */
@Singleton
public final class MeasurerRole implements Role {
  private final StreamsRunner intake = new StreamsRunner("intake");
  private final StreamsRunner planner = new StreamsRunner("planner");
  private final Platform platform;
  private final RequestChannel channel;

  MeasurerRole(Platform platform, RequestChannel channel) {
    this.platform = platform;
    this.channel = channel;
  }

  @Override
  public RoleName name() {
    return RoleName.MEASURER;
  }

  @Override
  public void start() {
    Settings settings = platform.settings();
    channel.open(
        new Workers(
            settings.datastores().access(),
            new Folders(
                settings.datastores().base(),
                settings.datastores().plugins(),
                settings.dataDir().resolve("spill")),
            platform.clock()));
    intake.start(
        platform,
        Intake.blueprint(
            platform.topics(),
            platform.datastores(),
            new DatasetMap(settings.datastores()),
            platform.clock()));
    Planner.Rules rules =
        new Planner.Rules(
            platform.datastores(),
            settings.cycle(),
            settings.requestDeadline(),
            settings.retention().verdicts());
    planner.start(platform, Planner.blueprint(platform.topics(), rules, platform.clock()));
  }

  @Override
  public void stop() {
    channel.close();
    intake.stop();
    planner.stop();
  }

  @Override
  public Health health() {
    return intake.health().and(planner.health()).and(channel.health());
  }
}
