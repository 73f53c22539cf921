package io.plimsoll.catalog;

import io.plimsoll.catalog.canary.CanaryKeeper;
import io.plimsoll.catalog.containers.OrphanedContainers;
import io.plimsoll.catalog.database.Database;
import io.plimsoll.catalog.database.KafkaLayout;
import io.plimsoll.catalog.http.Problem;
import io.plimsoll.catalog.ingestion.Subscription;
import io.plimsoll.catalog.routes.Destinations;
import io.plimsoll.catalog.users.Sessions;
import io.plimsoll.runtime.kafka.Publisher;
import io.plimsoll.runtime.roles.Health;
import io.plimsoll.runtime.roles.Platform;
import io.plimsoll.runtime.roles.Role;
import io.plimsoll.runtime.roles.RoleName;
import io.plimsoll.runtime.settings.Settings;
import jakarta.inject.Singleton;
import org.jspecify.annotations.Nullable;

/** The catalog as a service. */
@Singleton
public final class CatalogRole implements Role {
  private record Running(
      Catalog catalog,
      Sessions sessions,
      Publisher publisher,
      Subscription subscription,
      CanaryKeeper canaries,
      UnfinishedChanges unfinished) {}

  private final Platform platform;
  private volatile @Nullable Running running;

  CatalogRole(Platform platform) {
    this.platform = platform;
  }

  /** The running catalog, for a request. */
  public Catalog catalog() {
    return running().catalog();
  }

  public Sessions sessions() {
    return running().sessions();
  }

  private Running running() {
    Running current = running;
    if (current == null) {
      throw Problem.unavailable("The catalog is starting or stopping.");
    }
    return current;
  }

  @Override
  public RoleName name() {
    return RoleName.CATALOG;
  }

  @Override
  public void start() {
    Settings settings = platform.settings();
    Database database = Database.open(settings.catalog());
    KafkaLayout.requireSame(database, platform.kafkaLayout());
    Publisher publisher = Publisher.connect(platform.kafka());
    Catalog catalog =
        Catalog.over(
            database,
            publisher,
            platform.topics(),
            platform.datastores(),
            new Destinations(settings.notifier().types()),
            settings.retention(),
            platform.clock());
    catalog.containers().registerDatastores();
    OrphanedContainers.report(database, platform.datastores());
    database.transaction(catalog.patternNames()::publish);
    catalog.outbox().start();
    Gauges.watch(catalog, platform.topics());
    running =
        new Running(
            catalog,
            new Sessions(database, platform.adminToken(), platform.clock()),
            publisher,
            Subscription.start(platform.kafka(), catalog.ingestion()),
            CanaryKeeper.start(platform, database, publisher),
            new UnfinishedChanges(catalog));
  }

  @Override
  public void releaseRequests() {
    Running current = running;
    if (current != null) {
      current.catalog().waits().close();
    }
  }

  @Override
  public void stop() {
    Running stopping = running;
    running = null;
    if (stopping != null) {
      stopping.catalog().waits().close();
      stopping.canaries().close();
      stopping.unfinished().close();
      stopping.subscription().close();
      stopping.catalog().outbox().close();
      stopping.publisher().close();
      stopping.catalog().database().close();
    }
  }

  @Override
  public Health health() {
    Running current = running;
    if (current == null) {
      return Health.WAITING;
    }
    return current
        .subscription()
        .health()
        .and(current.catalog().database().isReachable() ? Health.READY : Health.WAITING);
  }
}
