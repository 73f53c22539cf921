package io.plimsoll.datastores.files;

import static io.plimsoll.datastores.DatastoreContract.assertFails;
import static io.plimsoll.datastores.DatastoreContract.assertRows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.datastores.Cancellation;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.Targets;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class S3FailuresTest extends S3Suite {
  private static final String SLOW_DOWN =
      "HTTP/1.1 503 Slow Down\r\nConnection: close\r\n\r\n<Error><Code>SlowDown</Code></Error>";

  @Test
  void aCopyThatWasCleanedAwayIsFetchedAgain() throws Exception {
    lake.fill("a.csv", 3);
    assertRows(datastore, "a.csv", 3);
    PathUtils.cleanDirectory(lake.home().resolve("spill/of-other/objects"));

    assertRows(datastore, "a.csv", 3);
  }

  @Test
  void aSyncFailsRatherThanLeaveOutWhatItCouldNotFetch() {
    bucket.put("lake/a.txt", "a,b\n1,2\n".getBytes(UTF_8));
    relay.intercept(
        request ->
            Optional.of("HTTP/1.1 400 Bad Request\r\nContent-Length: 0\r\n\r\n")
                .filter(it -> request.contains("/a.txt")));

    assertThat(datastore.discover((container, total) -> {}, new Cancellation()))
        .get()
        .asString()
        .contains("status 400");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"localhost", "localhost:9000", "ftp://localhost", "http://me:secret@localhost"})
  void anEndpointMustBeAUrl(String endpoint) {
    assertThatThrownBy(() -> open("", Map.of("endpoint", endpoint)))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageStartingWith("s3.endpoint");
  }

  @Test
  void aNewVersionIsReadAfreshButNeverMixedWithTheOld() throws Exception {
    lake.fill("a.csv", 1);
    assertRows(datastore, "a.csv", 1);
    lake.fill("a.csv", 2);
    relay.intercept(
        request -> {
          if (request.contains("/a.csv")) {
            bucket.put("lake/a.csv", "id\n7\n8\n9\n".getBytes(UTF_8));
          }
          return Optional.empty();
        });

    assertFails(datastore, "a.csv", "a.csv' changed while it was read");
    assertRows(datastore, "a.csv", 3);
  }

  @Test
  void throttlingAndAnAnswerThatBreaksOffAreTriedAgain() throws Exception {
    lake.fill("a.csv", 3);
    Iterator<String> faults =
        List.of(SLOW_DOWN, "HTTP/1.1 206 Partial Content\r\nContent-Length: 26\r\n\r\nid,note\n")
            .iterator();
    relay.intercept(
        request ->
            request.contains("/a.csv") && faults.hasNext()
                ? Optional.of(faults.next())
                : Optional.empty());

    assertRows(datastore, "a.csv", 3);
    assertThat(faults).isExhausted();
  }

  @Test
  void copiesMakeWayWithinTheLimitOfTheDisk() throws Exception {
    for (String name : List.of("t/a.csv", "t/b.csv", "t/c.csv")) {
      lake.fill(name, 45_000);
    }
    try (Datastore small = open("/lake", Map.of("staging-mib", "1"))) {
      for (String name : List.of("t/a.csv", "t/b.csv", "t/c.csv", "t/a.csv")) {
        assertRows(small, name, 45_000);
        assertThat(PathUtils.sizeOfDirectory(lake.home().resolve("spill"))).isLessThan(1 << 20);
      }
      assertFails(small, "t", "more than 1 MiB", "s3.staging-mib");
      assertRows(small, "t/b.csv", 45_000);
    }
    assertThat(lake.home().resolve("spill/of-other/objects")).doesNotExist();
  }

  @Test
  void aPrefixInsideATableWithALogIsRefused() throws Exception {
    lake.fill("t/day=1/a.csv", 1);
    lake.write("t/_delta_log/0.json", "{}");
    try (Datastore inside = open("/lake/t/day=1", Map.of())) {
      assertFails(inside, "a.csv", "a Delta table");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "-gone, region, eu-west-1, There is no bucket",
    "'', access-key, secret-name, Check s3.access-key",
    "'', secret-key, secret-word, Check s3.secret-key",
    "'', region, us-east-2, Set s3.region to eu-west-1"
  })
  void aWrongSettingIsNamedAtOnce(String suffix, String key, String value, String reason) {
    try (Datastore wrong = open(suffix, Map.of(key, value))) {
      assertThat(Targets.read(wrong, ReadTarget.named("a.csv"), Series.ROW_COUNT).error())
          .contains(reason)
          .doesNotContain("secret-name", "secret-word", bucket.secretKey());
      assertThat(wrong.discover((container, total) -> {}, new Cancellation()))
          .get()
          .asString()
          .contains(reason);
      assertThat(relay.takeRequests()).hasSize(2);
    }
  }
}
