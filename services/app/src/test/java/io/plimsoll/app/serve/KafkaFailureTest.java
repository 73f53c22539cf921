package io.plimsoll.app.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchException;

import java.nio.file.Path;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KafkaFailureTest {
  @Test
  void aTrustStoreThatIsNotThereIsNamed(@TempDir Path folder) {
    Path absent = folder.resolve("absent.pem");
    // The client fails on the file before it connects anywhere.
    Map<String, Object> settings =
        Map.of(
            "bootstrap.servers", "127.0.0.1:1",
            "security.protocol", "SSL",
            "ssl.truststore.type", "PEM",
            "ssl.truststore.location", absent.toString());

    assertThat(KafkaFailure.explain(catchException(() -> Admin.create(settings))))
        .isEqualTo("the file " + absent + " does not exist");
  }
}
