package io.plimsoll.runtime.settings;

import io.plimsoll.core.input.InvalidInputException;
import io.smallrye.config.SmallRyeConfig;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.security.plain.PlainLoginModule;
import org.apache.kafka.common.security.scram.ScramLoginModule;

/** Reads the settings below {@code kafka}, which every client gets. */
final class KafkaConnection {
  private static final String PREFIX = "kafka.";

  /** Kafka's other clients have these two. Java's has only JAAS, which is hard to quote. */
  private static final String USERNAME = "sasl.username";

  private static final String PASSWORD = "sasl.password";

  private KafkaConnection() {}

  static Map<String, String> read(SmallRyeConfig config) {
    SettingsSection kafka = new SettingsSection(config, "kafka");
    Map<String, String> written = new TreeMap<>();
    Map<String, String> variables = new TreeMap<>();
    for (String name : config.getPropertyNames()) {
      if (!name.startsWith(PREFIX)) {
        continue;
      }
      String spelling = name.substring(PREFIX.length());
      String key = spelling.replace("\"", "");
      boolean variable = kafka.isFromEnvironment(name);
      if (AdminClientConfig.configNames().contains(key)
          || Set.of(USERNAME, PASSWORD).contains(key)) {
        kafka.text(spelling).ifPresent(value -> (variable ? variables : written).put(key, value));
      } else if (!variable) {
        // KAFKA_HOME, or the KAFKA_PORT that Kubernetes sets, is just not meant for a client.
        throw new InvalidInputException(
            name, "is not a Kafka connection setting, such as kafka.bootstrap.servers");
      }
    }
    // YAML quotes a key with dots in it, after which a variable's name no longer matches it.
    written.putAll(variables);
    return Map.copyOf(signedIn(written));
  }

  private static Map<String, String> signedIn(Map<String, String> client) {
    String username = client.remove(USERNAME);
    String password = client.remove(PASSWORD);
    if (username == null && password == null) {
      return client;
    }
    if (username == null || password == null || client.containsKey(SaslConfigs.SASL_JAAS_CONFIG)) {
      throw new InvalidInputException(
          PREFIX + USERNAME,
          "and kafka.sasl.password must be set together, in place of kafka.sasl.jaas.config");
    }
    if (!client
        .getOrDefault(CommonClientConfigs.SECURITY_PROTOCOL_CONFIG, "")
        .matches("(?i)SASL_.*")) {
      throw new InvalidInputException(
          PREFIX + USERNAME, "needs kafka.security.protocol to be SASL_SSL or SASL_PLAINTEXT");
    }
    Class<?> module =
        switch (client.getOrDefault(SaslConfigs.SASL_MECHANISM, "")) {
          case "SCRAM-SHA-256", "SCRAM-SHA-512" -> ScramLoginModule.class;
          case "PLAIN" -> PlainLoginModule.class;
          default ->
              throw new InvalidInputException(
                  PREFIX + USERNAME,
                  "needs kafka.sasl.mechanism to be SCRAM-SHA-512, SCRAM-SHA-256 or PLAIN");
        };
    client.put(
        SaslConfigs.SASL_JAAS_CONFIG,
        "%s required username=%s password=%s;"
            .formatted(module.getName(), quoted(username), quoted(password)));
    return client;
  }

  private static String quoted(String text) {
    return '"'
        + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n").replace("\r", "\\r")
        + '"';
  }
}
