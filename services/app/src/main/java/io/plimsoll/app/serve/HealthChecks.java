package io.plimsoll.app.serve;

import io.plimsoll.runtime.roles.Health;
import io.plimsoll.runtime.settings.RoleName;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.HealthCheckResponseBuilder;
import org.eclipse.microprofile.health.Liveness;
import org.eclipse.microprofile.health.Readiness;

/** The answers at {@code /q/health}. */
final class HealthChecks {
  @Produces
  @Readiness
  @Singleton
  HealthCheck readiness(RoleLauncher services) {
    return () -> report("ready", services.health(), health -> health == Health.READY);
  }

  /**
   * A role that waits for Kafka or a database is alive: restarting it would not bring them back.
   */
  @Produces
  @Liveness
  @Singleton
  HealthCheck liveness(RoleLauncher services) {
    return () -> report("alive", services.health(), health -> health != Health.DEAD);
  }

  private static HealthCheckResponse report(
      String name, Map<RoleName, Health> roles, Predicate<Health> up) {
    HealthCheckResponseBuilder report =
        HealthCheckResponse.named(name).status(roles.values().stream().allMatch(up));
    roles.forEach(
        (role, health) -> report.withData(role.label(), health.name().toLowerCase(Locale.ROOT)));
    return report.build();
  }
}
