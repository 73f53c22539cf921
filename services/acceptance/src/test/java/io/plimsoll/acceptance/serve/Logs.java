package io.plimsoll.acceptance.serve;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Program;

/** What a quiet server prints. */
final class Logs {
  private Logs() {}

  /**
   * A run's whole output is the few lines that say where things are, and the token is not among
   * them.
   */
  static void assertQuiet(Program run, String token) {
    assertThat(run.out()).isEmpty();
    assertThat(run.err())
        .startsWith("Plimsoll is ready")
        .doesNotContain(token, "WARN", "ERROR", "Exception");
    assertThat(run.err().lines()).hasSizeLessThan(10);
  }
}
