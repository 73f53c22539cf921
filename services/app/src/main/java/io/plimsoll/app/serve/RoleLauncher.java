package io.plimsoll.app.serve;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.runtime.metrics.ServiceMeter;
import io.plimsoll.runtime.roles.ClockJumpDetector;
import io.plimsoll.runtime.roles.DaemonThreads;
import io.plimsoll.runtime.roles.DependencyUnavailableException;
import io.plimsoll.runtime.roles.Health;
import io.plimsoll.runtime.roles.Role;
import io.plimsoll.runtime.roles.ServiceContext;
import io.plimsoll.runtime.settings.RoleName;
import io.quarkus.arc.All;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import io.quarkus.runtime.ShutdownDelayInitiatedEvent;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.quarkus.runtime.util.ExceptionUtil;
import io.smallrye.config.ConfigValidationException;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.io.File;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The part of a server that runs inside Quarkus: it starts the chosen roles and stops them. */
@Singleton
public final class RoleLauncher implements QuarkusApplication {
  private static final Logger LOG = LoggerFactory.getLogger(RoleLauncher.class);
  private static final Duration READINESS_POLL = Duration.ofMillis(50);
  private static final Pattern SETTING = Pattern.compile("(?<![\\w.])quarkus\\.[\\w.\"-]*\\w");

  /** Quarkus makes this class's instance itself, so what it needs is handed over here. */
  private record Launch(
      ServiceContext context,
      ConfigWatcher watcher,
      Runnable whenReady,
      AtomicReference<@Nullable RuntimeException> failure) {}

  private static final AtomicReference<@Nullable Launch> LAUNCH = new AtomicReference<>();

  private final List<Role> roles;
  private final ClockJumpDetector clock;
  private final ScheduledExecutorService reloads =
      Executors.newSingleThreadScheduledExecutor(DaemonThreads.named("config-watcher"));
  private volatile boolean stopping;

  RoleLauncher(@All List<Role> all, ServiceContext context) {
    this.roles =
        all.stream()
            .filter(role -> context.settings().roles().contains(role.name()))
            .sorted(comparing(Role::name))
            .toList();
    this.clock = new ClockJumpDetector(context.clock());
  }

  /** Runs Quarkus until it is told to stop, and rethrows whatever kept a role from starting. */
  static int run(ServiceContext context, ConfigWatcher watcher, Runnable whenReady) {
    Launch launch = new Launch(context, watcher, whenReady, new AtomicReference<>());
    LAUNCH.set(launch);
    Quarkus.run(
        RoleLauncher.class,
        (code, crash) -> {
          if (crash != null) {
            launch.failure().compareAndSet(null, explained(crash));
          }
        });
    RuntimeException failure = launch.failure().get();
    if (failure != null) {
      throw failure;
    }
    return 0;
  }

  /** Quarkus prints nothing about a wrong setting of its own, and leaves that to its caller. */
  private static RuntimeException explained(Throwable crash) {
    Throwable cause = ExceptionUtil.getRootCause(crash);
    if (cause instanceof ConfigValidationException || cause instanceof ConfigurationException) {
      // The message quotes the value, which may be a secret.
      Matcher setting = SETTING.matcher(String.valueOf(cause.getMessage()));
      return new InvalidInputException(
          setting.find() ? setting.group() : "A setting under quarkus",
          "is missing or has a value that Quarkus cannot use");
    }
    return new IllegalStateException(cause);
  }

  @Produces
  @Singleton
  static ServiceContext serviceContext() {
    return requireNonNull(LAUNCH.get()).context();
  }

  @Override
  public int run(String... arguments) {
    Launch launch = requireNonNull(LAUNCH.get());
    try {
      showGauges(launch);
      startRoles(launch.watcher());
      var unused =
          Infrastructure.getDefaultWorkerPool()
              .scheduleWithFixedDelay(clock::health, 1, 1, TimeUnit.SECONDS);
      while (!stopping && health().values().stream().anyMatch(health -> health != Health.READY)) {
        LockSupport.parkNanos(READINESS_POLL.toNanos());
      }
      if (!stopping) {
        launch.whenReady().run();
      }
      Quarkus.waitForExit();
    } catch (RuntimeException e) {
      launch.failure().set(e);
    }
    return 0;
  }

  private void showGauges(Launch launch) {
    roles.forEach(
        role ->
            ServiceMeter.ROLE_READY.watch(
                () -> healthOf(role) == Health.READY ? 1 : 0, role.name().label()));
    File data = launch.context().settings().dataDir().toFile();
    ServiceMeter.DISK_FREE_BYTES.watch(data::getUsableSpace);
    ServiceMeter.DISK_TOTAL_BYTES.watch(data::getTotalSpace);
    ServiceMeter.SETTINGS_REFUSED.watch(() -> launch.watcher().hasRefused() ? 1 : 0);
  }

  /** A role that has to wait holds up no other. Settings change only between two starts. */
  private void startRoles(ConfigWatcher watcher) {
    Set<String> logged = new HashSet<>();
    List<Role> waiting = new ArrayList<>(roles);
    waiting.removeIf(role -> started(role, logged));
    while (!waiting.isEmpty() && !stopping) {
      LockSupport.parkNanos(ConfigWatcher.INTERVAL.toNanos());
      watcher.check();
      waiting.removeIf(role -> stopping || started(role, logged));
    }
    long millis = ConfigWatcher.INTERVAL.toMillis();
    if (!stopping) {
      var unused =
          reloads.scheduleWithFixedDelay(watcher::check, millis, millis, TimeUnit.MILLISECONDS);
    }
  }

  private static boolean started(Role role, Set<String> logged) {
    try {
      role.start();
      return true;
    } catch (DependencyUnavailableException e) {
      if (logged.add(String.valueOf(e.getMessage()))) {
        LOG.warn("The {} is waiting: {}.", role.name().label(), e.getMessage());
      }
      return false;
    }
  }

  Map<RoleName, Health> health() {
    return roles.stream().collect(toMap(Role::name, this::healthOf));
  }

  private Health healthOf(Role role) {
    return role.health().and(clock.health());
  }

  /** Quarkus then lets the requests that are running finish, before it stops the roles. */
  void releaseRequests(@Observes ShutdownDelayInitiatedEvent event) {
    roles.forEach(Role::releaseRequests);
  }

  void stop(@Observes ShutdownEvent event) {
    stopping = true;
    reloads.shutdown();
    // Each consumer's close waits for its last fetch.
    ExecutorService stoppers = Executors.newCachedThreadPool(DaemonThreads.named("stop"));
    CompletableFuture.allOf(
            roles.stream()
                .map(role -> CompletableFuture.runAsync(role::stop, stoppers))
                .toArray(CompletableFuture<?>[]::new))
        .join();
  }
}
