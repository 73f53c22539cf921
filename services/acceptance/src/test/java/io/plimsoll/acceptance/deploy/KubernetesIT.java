package io.plimsoll.acceptance.deploy;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Exit;
import io.plimsoll.acceptance.fixture.Json;
import io.plimsoll.acceptance.fixture.StartsServers;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * The chart, installed with every option on in a namespace of the restricted Pod Security level.
 */
@StartsServers
class KubernetesIT {
  private static final String NAMESPACE = "--namespace=data";

  /** The operators' own definitions are not at hand, so these stand-ins take any spec. */
  private static final List<String> CUSTOM_KINDS =
      List.of(
          "monitoring.coreos.com v1 ServiceMonitor",
          "monitoring.coreos.com v1 PrometheusRule",
          "keda.sh v1alpha1 ScaledObject",
          "keda.sh v1alpha1 TriggerAuthentication",
          "kafka.strimzi.io v1 KafkaTopic",
          "kafka.strimzi.io v1 KafkaUser");

  @AutoClose private static ApiServer cluster;
  private static Exit installed;
  private static List<Json> deployments;

  @BeforeAll
  static void install() {
    cluster = new ApiServer();
    String namespace =
        """
        apiVersion: v1
        kind: Namespace
        metadata:
          name: data
          labels:
            pod-security.kubernetes.io/enforce: restricted
            pod-security.kubernetes.io/warn: restricted
        """;
    cluster
        .create(
            CUSTOM_KINDS.stream()
                .map(KubernetesIT::definitionOf)
                .collect(joining("", namespace, "")),
            false)
        .expect(0);
    cluster.run("kubectl", "wait", "--for=condition=Established", "crd", "--all").expect(0);
    installed = helm("install").expect(0);
    deployments =
        cluster
            .run("kubectl", "get", "deployments", NAMESPACE, "--output=json")
            .expect(0)
            .json()
            .list("items");
  }

  @Test
  void everyResourceIsAcceptedWithoutAWarning() {
    assertThat(installed.err()).isEmpty();
    assertThat(installed.out()).contains("https://plimsoll.example.com");
    String manifests =
        cluster.run("helm", "get", "manifest", "plimsoll", NAMESPACE).expect(0).out();

    assertThat(Yaml.documents(manifests).stream().map(it -> it.text("kind")))
        .contains("Deployment", "Ingress", "PodDisruptionBudget")
        .containsAll(CUSTOM_KINDS.stream().map(kind -> kind.split(" ", -1)[2]).toList());
  }

  /** The level is enforced on pods, not on the Deployments that would make them. */
  @Test
  void everyRolesPodIsAdmitted() {
    String pods = deployments.stream().map(KubernetesIT::podOf).collect(joining("\n"));

    assertThat(cluster.create(pods, true).expect(0).out().lines()).hasSize(5);
    assertThat(deployments)
        .map(it -> it.at("spec.template.spec"))
        .map(
            it ->
                it.texts(
                    "automountServiceAccountToken",
                    "containers.0.securityContext.readOnlyRootFilesystem"))
        .containsOnly(List.of("false", "true"));
  }

  @Test
  void aPodThatMayRunAsRootIsRefused() {
    String pod =
        podOf(deployments.get(0)).replace("\"runAsNonRoot\":true", "\"runAsNonRoot\":false");

    assertThat(cluster.create(pod, true).expect(1).err())
        .contains("violates PodSecurity \"restricted");
  }

  @Test
  void aMisspeltFieldIsRefused() {
    assertThat(helm("upgrade", "--set=defaults.securityContext.readOnlyRoot=true").expect(1).err())
        .contains("readOnlyRoot");
  }

  @Test
  void anUpgradeCannotChangeThePartitions() {
    assertThat(helm("upgrade", "--dry-run=server", "--set=settings.partitions=6").expect(1).err())
        .contains("settings.partitions cannot change from 3 to 6");
    helm("upgrade", "--dry-run=server", "--set=settings.partitions=6,settings.topic-prefix=other.")
        .expect(0);
  }

  private static Exit helm(String command, String... options) {
    Stream<String> usual =
        Stream.of(
            command,
            "plimsoll",
            HelmChart.FOLDER.toString(),
            NAMESPACE,
            "--values=" + HelmChart.EVERY_OPTION);
    return cluster.run("helm", Stream.concat(usual, Stream.of(options)).toArray(String[]::new));
  }

  private static String podOf(Json deployment) {
    return Json.of("{apiVersion: 'v1', kind: 'Pod'}")
        .with(
            "metadata",
            Json.of("{namespace: 'data'}").with("name", deployment.text("metadata.name")))
        .with("spec", deployment.at("spec.template.spec"))
        .toString();
  }

  private static String definitionOf(String groupVersionKind) {
    String[] parts = groupVersionKind.split(" ", -1);
    return """
        ---
        apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata: {name: %4$s.%1$s}
        spec:
          group: %1$s
          scope: Namespaced
          names: {kind: %3$s, plural: %4$s}
          versions:
            - name: %2$s
              served: true
              storage: true
              schema:
                openAPIV3Schema:
                  type: object
                  required: [spec]
                  properties: {spec: {type: object, x-kubernetes-preserve-unknown-fields: true}}
        """
        .formatted(parts[0], parts[1], parts[2], parts[2].toLowerCase(Locale.ROOT) + "s");
  }
}
