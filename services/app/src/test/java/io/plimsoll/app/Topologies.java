package io.plimsoll.app;

import static io.plimsoll.testing.Driver.TOPICS;
import static java.time.ZoneOffset.UTC;

import io.plimsoll.core.containers.Datastores;
import io.plimsoll.evaluator.Evaluator;
import io.plimsoll.inference.Inference;
import io.plimsoll.measurer.intake.DatasetMap;
import io.plimsoll.measurer.intake.Intake;
import io.plimsoll.measurer.planner.Planner;
import io.plimsoll.notifier.Notifier;
import io.plimsoll.notifier.formats.Links;
import io.plimsoll.notifier.transports.Couriers;
import io.plimsoll.runtime.schedules.Schedule;
import io.plimsoll.runtime.settings.DatastoreSettings;
import io.plimsoll.runtime.settings.Retention;
import io.plimsoll.runtime.streams.Blueprint;
import io.plimsoll.testing.Driver;
import io.plimsoll.testing.TestClock;
import io.plimsoll.wire.messages.Canary.Stage;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;

/** Every Streams topology, with no datastore and no destination. */
final class Topologies {
  private Topologies() {}

  static Map<Stage, Driver> inMemory(TestClock clock, Path folder) {
    Map<Stage, Driver> services = new EnumMap<>(Stage.class);
    Datastores none = Datastores.of(Map.of());
    DatasetMap datasets =
        new DatasetMap(new DatastoreSettings(none, Map.of(), Map.of(), folder, folder));
    Planner.Rules rules =
        new Planner.Rules(
            none, Schedule.parse("", "30 * * * *", UTC), Duration.ofDays(1), Duration.ofDays(90));
    Couriers couriers = Couriers.of(Map.of(), new Links(null), Runnable::run, clock);
    Map.<Stage, Blueprint<?>>of(
            Stage.INTAKE, Intake.blueprint(TOPICS, none, datasets, clock),
            Stage.PLANNER, Planner.blueprint(TOPICS, rules, clock),
            Stage.EVALUATOR,
                Evaluator.blueprint(TOPICS, Retention.DEFAULT, Duration.ofMinutes(2), clock),
            Stage.INFERENCE, Inference.blueprint(TOPICS, clock),
            Stage.NOTIFIER, Notifier.blueprint(TOPICS, Retention.DEFAULT, couriers, clock))
        .forEach(
            (stage, blueprint) ->
                services.put(stage, Driver.inMemory(stage.label(), blueprint, clock, folder)));
    return services;
  }
}
