package io.plimsoll.acceptance.deploy;

import static io.plimsoll.acceptance.fixture.Waiting.waitFor;
import static java.nio.charset.StandardCharsets.US_ASCII;

import io.plimsoll.acceptance.fixture.Broker;
import io.plimsoll.acceptance.fixture.Json;
import io.plimsoll.acceptance.fixture.Unchecked;
import io.plimsoll.acceptance.fixture.Workspace;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;

/**
 * A broker that wants TLS with a client's certificate, then SASL, and allows only what an ACL does.
 * One self-signed certificate serves both ends.
 */
final class SecuredBroker implements AutoCloseable {
  private static final String PASSWORD = "throwaway";

  final String certificate;
  final String key;
  final Admin admin;
  private final Broker broker;

  SecuredBroker() {
    Workspace workspace = Workspace.create();
    Path store = workspace.path("broker.p12");
    String keytool =
        "-genkeypair -alias broker -keyalg EC -dname CN=broker -ext san=ip:127.0.0.1 -storepass %s -keystore %s"
            .formatted(PASSWORD, store.getFileName());
    workspace
        .start(Path.of(System.getProperty("java.home"), "bin", "keytool"), keytool.split(" ", -1))
        .awaitExit()
        .expect(0);
    KeyStore keys =
        Unchecked.get(() -> KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray()));
    certificate =
        pem("CERTIFICATE", Unchecked.get(() -> keys.getCertificate("broker").getEncoded()));
    key =
        pem(
            "PRIVATE KEY",
            Unchecked.get(() -> keys.getKey("broker", PASSWORD.toCharArray()).getEncoded()));

    Map<String, String> tls =
        Map.of(
            "ssl.keystore.type",
            "PEM",
            "ssl.keystore.location",
            workspace.write("identity.pem", key + certificate).toString(),
            "ssl.truststore.type",
            "PEM",
            "ssl.truststore.location",
            workspace.write("trusted.pem", certificate).toString());
    String plain = "org.apache.kafka.common.security.plain.PlainLoginModule required ";
    Map<String, String> server = new HashMap<>(tls);
    server.put(
        "listener.security.protocol.map",
        "CLIENTS:SASL_SSL,BROKERS:PLAINTEXT,CONTROLLER:PLAINTEXT");
    server.put("listener.name.clients.ssl.client.auth", "required");
    server.put("sasl.enabled.mechanisms", "SCRAM-SHA-512,PLAIN");
    server.put(
        "listener.name.clients.plain.sasl.jaas.config", plain + "user_admin=" + PASSWORD + ";");
    server.put(
        "listener.name.clients.scram-sha-512.sasl.jaas.config",
        "org.apache.kafka.common.security.scram.ScramLoginModule required;");
    server.put("authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer");
    // The anonymous one is the broker, on its own listeners.
    server.put("super.users", "User:admin;User:ANONYMOUS");
    broker = new Broker(server).start();

    Map<String, Object> client = new HashMap<>(tls);
    client.put("bootstrap.servers", address());
    client.put("security.protocol", "SASL_SSL");
    client.put("sasl.mechanism", "PLAIN");
    client.put("sasl.jaas.config", plain + "username=admin password=" + PASSWORD + ";");
    admin = Admin.create(client);
  }

  String address() {
    return broker.address();
  }

  /** Adds an account with these rows of {@code plimsoll kafka acls}. */
  void addAccount(String username, String password, List<Json> acls) {
    ScramCredentialInfo scram = new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_512, 4096);
    List<AclBinding> bindings =
        acls.stream().map(row -> bindingOf(username, row)).distinct().toList();
    Unchecked.get(
        () ->
            admin
                .alterUserScramCredentials(
                    List.of(new UserScramCredentialUpsertion(username, scram, password)))
                .all()
                .get());
    Unchecked.get(() -> admin.createAcls(bindings).all().get());
    waitFor("the broker to apply the ACLs")
        .until(() -> admin.describeAcls(AclBindingFilter.ANY).values().get().containsAll(bindings));
  }

  /** Creates these rows of {@code plimsoll kafka topics}. */
  void create(List<Json> topics) {
    Unchecked.get(
        () -> admin.createTopics(topics.stream().map(SecuredBroker::topicOf).toList()).all().get());
    List<String> names = topics.stream().map(row -> row.text("topic")).toList();
    waitFor("the topics").until(() -> admin.listTopics().names().get().containsAll(names));
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
    broker.close();
  }

  private static NewTopic topicOf(Json row) {
    Map<String, String> settings = new HashMap<>();
    Stream.of(row.text("settings").split(" ", -1))
        .map(setting -> setting.split("=", 2))
        .forEach(setting -> settings.put(setting[0], setting[1]));
    return new NewTopic(row.text("topic"), (int) row.number("partitions"), (short) 1)
        .configs(settings);
  }

  private static AclBinding bindingOf(String username, Json row) {
    return new AclBinding(
        new ResourcePattern(
            ResourceType.valueOf(constant(row.text("resource"))),
            row.text("name"),
            PatternType.valueOf(constant(row.text("pattern")))),
        new AccessControlEntry(
            "User:" + username,
            "*",
            AclOperation.valueOf(constant(row.text("operation"))),
            AclPermissionType.ALLOW));
  }

  private static String constant(String label) {
    return label.replaceAll("-|(?<=[a-z])(?=[A-Z])", "_").toUpperCase(Locale.ROOT);
  }

  static String pem(String kind, byte[] bytes) {
    String body = Base64.getMimeEncoder(64, "\n".getBytes(US_ASCII)).encodeToString(bytes);
    return "-----BEGIN %s-----\n%s\n-----END %s-----\n".formatted(kind, body, kind);
  }
}
