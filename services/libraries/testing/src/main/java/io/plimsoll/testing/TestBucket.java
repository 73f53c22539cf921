package io.plimsoll.testing;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** An empty bucket of a test's own, on the S3 server that the environment names. */
public final class TestBucket implements AutoCloseable {
  public static final String REGION = "eu-west-1";

  private static final String VARIABLE = "PLIMSOLL_TEST_S3_URL";

  private final String name = "test-" + UUID.randomUUID();
  private final URI server;
  private final S3Client client;

  private TestBucket(URI server) {
    this.server = server;
    client =
        S3Client.builder()
            .endpointOverride(endpoint())
            .forcePathStyle(true)
            .region(Region.of(REGION))
            .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
            .credentialsProvider(
                StaticCredentialsProvider.create(
                    AwsBasicCredentials.create(accessKey(), secretKey())))
            .build();
    client.createBucket(request -> request.bucket(name));
  }

  /** Creates the bucket, or skips the test if there is no server. */
  public static TestBucket create() {
    String url = System.getenv(VARIABLE);
    assumeTrue(
        url != null,
        "Needs S3: set " + VARIABLE + " to http://KEY:SECRET@HOST:PORT, or run .ci/run");
    return new TestBucket(URI.create(requireNonNull(url)));
  }

  public String url() {
    return "s3://" + name;
  }

  public URI endpoint() {
    return URI.create("http://" + server.getHost() + ":" + server.getPort());
  }

  public String accessKey() {
    return server.getUserInfo().split(":", 2)[0];
  }

  public String secretKey() {
    return server.getUserInfo().split(":", 2)[1];
  }

  /** What goes below a datastore's {@code s3}. It may be changed. */
  public Map<String, String> options() {
    return new HashMap<>(
        Map.of(
            "endpoint",
            endpoint().toString(),
            "region",
            REGION,
            "access-key",
            accessKey(),
            "secret-key",
            secretKey()));
  }

  public void put(String key, byte[] bytes) {
    client.putObject(request -> request.bucket(name).key(key), RequestBody.fromBytes(bytes));
  }

  public void put(String key, Path file) {
    client.putObject(request -> request.bucket(name).key(key), file);
  }

  /** The objects stay, since the server is a throwaway one. */
  @Override
  public void close() {
    client.close();
  }
}
