package io.plimsoll.acceptance.deploy;

import io.plimsoll.acceptance.fixture.Exit;
import io.plimsoll.acceptance.fixture.Json;
import io.plimsoll.acceptance.fixture.Program;
import io.plimsoll.acceptance.fixture.Repository;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The Helm chart as it renders, whose roles can be started without a cluster. */
public final class HelmChart {
  static final Path FOLDER = Repository.ROOT.resolve("deploy/helm/plimsoll");
  static final Path TEST_VALUES = FOLDER.resolve("ci/test-values.yaml");
  static final Path EVERY_OPTION = FOLDER.resolve("ci/every-option-values.yaml");

  private final List<Json> resources;

  private HelmChart(List<Json> resources) {
    this.resources = resources;
  }

  /** Renders it with {@code ci/test-values.yaml} and then these values. */
  public static HelmChart render(String valuesYaml) {
    return new HelmChart(Yaml.documents(template(valuesYaml).expect(0).out()));
  }

  static Exit template(String valuesYaml) {
    Workspace workspace = KubernetesTools.offline();
    Path values = workspace.write("values.yaml", valuesYaml);
    return KubernetesTools.run(
        workspace,
        "helm",
        "template",
        "plimsoll",
        FOLDER.toString(),
        "--values=" + TEST_VALUES,
        "--values=" + values);
  }

  /**
   * Starts a role as its Deployment would, and does not wait. Starting it again in the same
   * workspace is a restart of its container, which keeps the data folder.
   *
   * @param workspace its {@code QUARKUS_HTTP_HOST} and {@code QUARKUS_HTTP_PORT} hold, if it has
   *     them; otherwise the role listens on a free port of loopback
   * @param secrets by {@code secretName/key}
   */
  public Program start(String role, Workspace workspace, Map<String, String> secrets) {
    Pod pod = new Pod(this, role, workspace, secrets);
    return pod.prepare().start(pod.arguments());
  }

  /** Waits until a role that was started with these arguments is ready. */
  public Server onceReady(
      String role, Workspace workspace, Map<String, String> secrets, Program program) {
    return Server.onceReady(new Pod(this, role, workspace, secrets).environment(), program);
  }

  /** Where a path of a role's container is, such as {@code /var/lib/plimsoll/data}. */
  public static Path mounted(String role, Workspace workspace, String path) {
    return workspace.path("pods/" + role + path);
  }

  List<Json> all(String kind) {
    return resources.stream().filter(it -> it.text("kind").equals(kind)).toList();
  }

  Json named(String kind, String name) {
    return all(kind).stream()
        .filter(it -> it.text("metadata.name").equals(name))
        .findFirst()
        .orElseThrow(() -> new AssertionError("The chart has no " + kind + " " + name));
  }

  /** The spec of a role's pods. */
  Json pod(String role) {
    return named("Deployment", "plimsoll-" + role).at("spec.template.spec");
  }
}
