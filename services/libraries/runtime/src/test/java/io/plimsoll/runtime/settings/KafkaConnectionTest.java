package io.plimsoll.runtime.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.smallrye.config.EnvConfigSource;
import io.smallrye.config.PropertiesConfigSource;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.util.Map;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.security.JaasContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KafkaConnectionTest {
  @Test
  void aVariableOverridesAKeyThatYamlHasQuoted() {
    Map<String, String> client =
        read(
            Map.of("kafka.\"bootstrap.servers\"", "file:9092"),
            Map.of("KAFKA_BOOTSTRAP_SERVERS", "variable:9092"));

    assertThat(client).containsOnly(Map.entry("bootstrap.servers", "variable:9092"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a\" username=\"admin",
        "ends\\",
        "two\r\nlines",
        "// not; a /* comment",
        "pässwört\\n"
      })
  void aPasswordReachesKafkaAsItWasWritten(String password) {
    String jaas = read(account("SASL_SSL", "PLAIN", password), Map.of()).get("sasl.jaas.config");

    JaasContext parsed =
        JaasContext.loadClientContext(Map.of("sasl.jaas.config", new Password(jaas)));
    assertThat(parsed.configurationEntries().get(0).getOptions())
        .isEqualTo(Map.of("username", "me", "password", password));
  }

  @ParameterizedTest
  @CsvSource({
    "SSL, PLAIN, secret, kafka.security.protocol",
    "SASL_SSL, GSSAPI, secret, kafka.sasl.mechanism",
    "SASL_SSL, PLAIN, '', kafka.sasl.password"
  })
  void anAccountThatWouldNotBeUsedIsRefused(
      String protocol, String mechanism, String password, String named) {
    assertThatThrownBy(() -> read(account(protocol, mechanism, password), Map.of()))
        .hasMessageContaining(named);
  }

  private static Map<String, String> account(String protocol, String mechanism, String password) {
    return Map.of(
        "kafka.security.protocol", protocol,
        "kafka.sasl.mechanism", mechanism,
        "kafka.sasl.username", "me",
        "kafka.sasl.password", password);
  }

  private static Map<String, String> read(Map<String, String> file, Map<String, String> variables) {
    return KafkaConnection.read(
        new SmallRyeConfigBuilder()
            .withSources(
                new PropertiesConfigSource(file, "file", 275), new EnvConfigSource(variables, 300))
            .build());
  }
}
