package io.plimsoll.acceptance.deploy;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.plimsoll.acceptance.fixture.ClosedPort;
import io.plimsoll.acceptance.fixture.Exit;
import io.plimsoll.acceptance.fixture.Program;
import io.plimsoll.acceptance.fixture.Workspace;
import java.nio.file.Path;

/** Runs helm, kubectl and their kind, or skips the test if they are not there. */
final class KubernetesTools {
  private static final String VARIABLE = "PLIMSOLL_TEST_KUBERNETES";

  private KubernetesTools() {}

  /** A workspace in which the tools know of no cluster, and so cannot try a default one. */
  static Workspace offline() {
    return pointedAt("https://" + ClosedPort.ADDRESS, null, "none");
  }

  /** A workspace in which the tools know of this API server alone. */
  static Workspace pointedAt(String server, Path authority, String token) {
    Workspace workspace = Workspace.create();
    Path kubeconfig =
        workspace.write(
            "kubeconfig",
            """
            apiVersion: v1
            kind: Config
            current-context: test
            contexts: [{name: test, context: {cluster: test, user: test}}]
            clusters: [{name: test, cluster: {server: "%s", certificate-authority: "%s"}}]
            users: [{name: test, user: {token: "%s"}}]
            """
                .formatted(server, authority == null ? "" : authority, token));
    return workspace
        .with("KUBECONFIG", kubeconfig.toString())
        .with("DOCKER_HOST", "unix://" + workspace.path("no-engine"));
  }

  static Exit run(Workspace workspace, String tool, String... arguments) {
    try (Program program = start(workspace, tool, arguments)) {
      return program.awaitExit();
    }
  }

  static Program start(Workspace workspace, String tool, String... arguments) {
    String folder = System.getenv(VARIABLE);
    assumeTrue(
        folder != null,
        "Needs %s: set %s to the folder that holds it, or run .ci/run".formatted(tool, VARIABLE));
    return workspace.start(Path.of(folder, tool), arguments);
  }
}
