package io.plimsoll.acceptance.deploy;

import static io.plimsoll.acceptance.fixture.Waiting.waitFor;

import io.plimsoll.acceptance.fixture.Broker;
import io.plimsoll.acceptance.fixture.Exit;
import io.plimsoll.acceptance.fixture.Program;
import io.plimsoll.acceptance.fixture.Unchecked;
import io.plimsoll.acceptance.fixture.Workspace;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.time.Duration;
import java.util.UUID;

/** A real kube-apiserver and etcd on loopback. With no controllers and no nodes, nothing runs. */
final class ApiServer implements AutoCloseable {
  private final Program etcd;
  private final Program server;
  private final Workspace clients;

  ApiServer() {
    Workspace workspace = KubernetesTools.offline();
    String store = "http://127.0.0.1:" + Broker.freePort();
    etcd =
        KubernetesTools.start(
            workspace,
            "etcd",
            "--data-dir=etcd",
            "--unsafe-no-fsync",
            "--listen-client-urls=" + store,
            "--advertise-client-urls=" + store,
            "--listen-peer-urls=http://127.0.0.1:" + Broker.freePort());
    String token = UUID.randomUUID().toString();
    Path key = workspace.write("accounts.key", signingKey());
    int port = Broker.freePort();
    server =
        KubernetesTools.start(
            workspace,
            "kube-apiserver",
            "--etcd-servers=" + store,
            "--bind-address=127.0.0.1",
            "--advertise-address=127.0.0.1",
            "--endpoint-reconciler-type=none",
            "--secure-port=" + port,
            "--cert-dir=certificates",
            "--token-auth-file="
                + workspace.write("tokens.csv", token + ",test,test,system:masters\n"),
            "--service-account-issuer=test",
            "--service-account-key-file=" + key,
            "--service-account-signing-key-file=" + key,
            "--service-cluster-ip-range=10.0.0.0/24");
    server.awaitOutput("Serving securely");
    clients =
        KubernetesTools.pointedAt(
            "https://127.0.0.1:" + port, workspace.path("certificates/apiserver.crt"), token);
    waitFor("the API server")
        .pollInterval(Duration.ofMillis(500))
        .until(() -> run("kubectl", "get", "--raw=/readyz").code() == 0);
  }

  Exit run(String tool, String... arguments) {
    return KubernetesTools.run(clients, tool, arguments);
  }

  /** Sends manifests for validation and admission, and with {@code dryRun} keeps none. */
  Exit create(String manifests, boolean dryRun) {
    Path file = clients.write(UUID.randomUUID() + ".yaml", manifests);
    return run(
        "kubectl",
        "create",
        "--validate=strict",
        "--dry-run=" + (dryRun ? "server" : "none"),
        "--filename=" + file);
  }

  @Override
  public void close() {
    server.kill();
    etcd.kill();
  }

  private static String signingKey() {
    byte[] key =
        Unchecked.get(
            () -> KeyPairGenerator.getInstance("RSA").generateKeyPair().getPrivate().getEncoded());
    return SecuredBroker.pem("PRIVATE KEY", key);
  }
}
