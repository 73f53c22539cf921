package io.plimsoll.acceptance.datastores;

import static io.plimsoll.acceptance.fixture.Waiting.waitFor;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Buckets;
import io.plimsoll.acceptance.fixture.ContainerApi;
import io.plimsoll.acceptance.fixture.Csv;
import io.plimsoll.acceptance.fixture.Json;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.StartsServers;
import io.plimsoll.acceptance.fixture.Workspace;
import io.plimsoll.testing.TestBucket;
import java.time.Instant;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

@StartsServers
class S3IT {
  @AutoClose private final TestBucket bucket = TestBucket.create();
  private final Workspace workspace = Buckets.signedIn(Workspace.create(), bucket);

  @Test
  void aBucketIsWatchedWithTheUsualVariablesAndOpenLineageNeedsNoAlias() {
    bucket.put("exports/people.csv", Csv.withRows(50).getBytes(UTF_8));
    try (Server server =
        Server.onceReady(
            workspace, workspace.startOnFreePorts("watch", bucket.url() + "/exports"))) {
      server.program().awaitOutput("Console: http");
      assertThat(server.program().out()).contains("people.csv");
      ContainerApi people = server.api().find("lake", "people.csv").orElseThrow();
      assertThat(people.load(people.event()).texts("row_count", "outcome"))
          .containsExactly("50", "passed");

      bucket.put("exports/people.csv", Csv.withRows(0).getBytes(UTF_8));
      server
          .api()
          .post(
              "/api/v1/lineage",
              Json.of(
                  """
                  {eventType: 'COMPLETE', eventTime: '%s', run: {runId: '%s'}, job: {namespace: 'spark', name: 'export'},
                   outputs: [{namespace: '%s', name: 'exports/people.csv'}]}
                  """
                      .formatted(
                          Instant.now(), UUID.randomUUID(), bucket.url().replace("s3:", "s3a:"))))
          .ok();

      waitFor("the anomaly").untilAsserted(() -> assertThat(people.anomalies()).hasSize(1));
      assertThat(server.program().stop().err()).doesNotContain(bucket.secretKey());
    }
  }

  @Test
  void tryNamesMissingCredentials() {
    assertThat(workspace.without("AWS_ACCESS_KEY_ID").run("try", bucket.url()).expect(2).err())
        .contains("No credentials for the object store");
  }
}
