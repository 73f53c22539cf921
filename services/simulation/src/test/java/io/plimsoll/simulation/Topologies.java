package io.plimsoll.simulation;

import static io.plimsoll.testing.TopologyDriver.TOPICS;
import static java.time.ZoneOffset.UTC;

import io.plimsoll.core.containers.KnownDatastores;
import io.plimsoll.evaluator.Evaluator;
import io.plimsoll.inference.Inference;
import io.plimsoll.measurer.intake.DatasetMap;
import io.plimsoll.measurer.intake.LoadIntake;
import io.plimsoll.measurer.planner.Planner;
import io.plimsoll.notifier.Notifier;
import io.plimsoll.notifier.formats.ConsoleLinks;
import io.plimsoll.notifier.transports.DeliveryExecutor;
import io.plimsoll.runtime.schedules.Schedule;
import io.plimsoll.runtime.settings.DatastoreSettings;
import io.plimsoll.runtime.settings.Retention;
import io.plimsoll.runtime.streams.ServiceTopology;
import io.plimsoll.testing.TestClock;
import io.plimsoll.testing.TopologyDriver;
import io.plimsoll.wire.messages.Canary.Stage;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;

/** Every Streams topology, with no datastore and no destination. */
final class Topologies {
  private Topologies() {}

  static Map<Stage, TopologyDriver> inMemory(TestClock clock, Path folder) {
    Map<Stage, TopologyDriver> services = new EnumMap<>(Stage.class);
    KnownDatastores none = KnownDatastores.of(Map.of());
    DatasetMap datasets =
        new DatasetMap(new DatastoreSettings(none, Map.of(), Map.of(), folder, folder));
    Planner.Rules rules =
        new Planner.Rules(
            none, Schedule.parse("", "30 * * * *", UTC), Duration.ofDays(1), Duration.ofDays(90));
    DeliveryExecutor executor =
        DeliveryExecutor.of(Map.of(), new ConsoleLinks(null), Runnable::run, clock);
    Map.<Stage, ServiceTopology<?>>of(
            Stage.INTAKE, LoadIntake.serviceTopology(TOPICS, none, datasets, clock),
            Stage.PLANNER, Planner.serviceTopology(TOPICS, rules, clock),
            Stage.EVALUATOR,
                Evaluator.serviceTopology(TOPICS, Retention.DEFAULT, Duration.ofMinutes(2), clock),
            Stage.INFERENCE, Inference.serviceTopology(TOPICS, clock),
            Stage.NOTIFIER, Notifier.serviceTopology(TOPICS, Retention.DEFAULT, executor, clock))
        .forEach(
            (stage, serviceTopology) ->
                services.put(
                    stage, TopologyDriver.inMemory(stage.label(), serviceTopology, clock, folder)));
    return services;
  }
}
