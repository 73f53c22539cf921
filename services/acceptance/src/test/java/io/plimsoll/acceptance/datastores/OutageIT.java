package io.plimsoll.acceptance.datastores;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Api;
import io.plimsoll.acceptance.fixture.ContainerApi;
import io.plimsoll.acceptance.fixture.Json;
import io.plimsoll.acceptance.fixture.Secrets;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.Shared;
import org.junit.jupiter.api.Test;

class OutageIT {
  private final Server server = Shared.server();
  private final ContainerApi unreachable = server.api().container("offline", Api.uniqueName());

  @Test
  void aDatabaseThatIsDownIsAnErrorWithItsReasonEvenWithoutChecks() {
    Json verdict = unreachable.load(unreachable.event());

    assertThat(verdict.texts("outcome", "blocked")).containsExactly("error", "false");
    assertThat(verdict.text("error")).contains("cannot connect");
  }

  @Test
  void thePasswordInTheUrlOfADatabaseThatIsDownGoesNowhere() {
    unreachable.addCheck("{comparison: 'Absolute Value', min: 1}");

    Json verdict = unreachable.load(unreachable.event());

    assertThat(verdict.text("results.0.outcome")).isEqualTo("error");
    assertThat(verdict.toString()).doesNotContain(Shared.OFFLINE_PASSWORD);
    Secrets.assertNotLeaked(server, Shared.OFFLINE_PASSWORD);
  }
}
