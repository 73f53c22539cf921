package io.plimsoll.datastores.connectors.s3;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.datastores.files.formats.FileText;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.exception.RetryableException;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.AwsProfileRegionProvider;
import software.amazon.awssdk.regions.providers.AwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.SystemSettingsRegionProvider;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.S3Object;

/** The three requests that Plimsoll makes of a bucket. */
final class Bucket implements AutoCloseable {
  private static final Pattern URL =
      Pattern.compile("s3a?://([a-zA-Z0-9][\\w.-]{1,254})(?:/+(.*?)/*)?", Pattern.DOTALL);
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);
  private static final int ATTEMPTS = 6;

  private final String name;
  private final String prefix;
  private final S3Client client;

  /** Connects to nothing yet. */
  Bucket(String url, Map<String, String> options) {
    Matcher parts = URL.matcher(url);
    if (!parts.matches()) {
      throw new InvalidInputException("path", "must be like s3://bucket/prefix");
    }
    name = parts.group(1);
    prefix = requireNonNullElse(parts.group(2), "").replaceFirst("(?s).+", "$0/");
    client = clientFor(options);
  }

  /** What every key of the datastore starts with: nothing, or a path with a slash at its end. */
  String prefix() {
    return prefix;
  }

  String urlOf(String key) {
    return "s3://" + name + "/" + key;
  }

  /**
   * One page of the keys that start in some way.
   *
   * @param byFolder whether all the keys of a folder below are one entry
   * @param token from the page before, if any
   */
  ListObjectsV2Response list(String start, boolean byFolder, @Nullable String token)
      throws IOException {
    FileText.stopIfInterrupted();
    try {
      // XML cannot hold every character that a key can. The SDK decodes them again.
      return client.listObjectsV2(
          request ->
              request
                  .bucket(name)
                  .prefix(start)
                  .delimiter(byFolder ? "/" : null)
                  .encodingType(EncodingType.URL)
                  .continuationToken(token));
    } catch (SdkException e) {
      throw S3Failures.explained(e, name, start);
    }
  }

  /** Empty if there is no such object. */
  Optional<S3Object> head(String key) throws IOException {
    FileText.stopIfInterrupted();
    try {
      HeadObjectResponse found = client.headObject(request -> request.bucket(name).key(key));
      return Optional.of(
          S3Object.builder()
              .key(key)
              .eTag(found.eTag())
              .size(found.contentLength())
              .lastModified(found.lastModified())
              .build());
    } catch (S3Exception e) {
      if (e.statusCode() == 404) {
        return Optional.empty();
      }
      // The answer to a HEAD has no body, so a listing is to tell what is wrong.
      return list(key, /* byFolder= */ true, null).contents().stream()
          .filter(it -> it.key().equals(key))
          .findFirst();
    } catch (SdkException e) {
      throw S3Failures.explained(e, name, key);
    }
  }

  /** Writes some bytes of one version of an object to the same place in a file. */
  void fetch(S3Object object, long from, long to, FileChannel file) throws IOException {
    GetObjectRequest request =
        GetObjectRequest.builder()
            .bucket(name)
            .key(object.key())
            .ifMatch(object.eTag())
            .range("bytes=" + from + "-" + (to - 1))
            .build();
    try {
      client.getObject(request, (response, bytes) -> copy(bytes, from, to, file));
    } catch (SdkException e) {
      throw S3Failures.explained(e, name, object.key());
    }
  }

  @Override
  public void close() {
    client.close();
  }

  /** The SDK asks again if the answer breaks off. */
  private static long copy(InputStream bytes, long from, long to, FileChannel file) {
    try {
      if (bytes.transferTo(Channels.newOutputStream(file.position(from))) != to - from) {
        throw new EOFException();
      }
      return to - from;
    } catch (IOException e) {
      throw RetryableException.create("The answer broke off", e);
    }
  }

  private static S3Client clientFor(Map<String, String> options) {
    S3ClientBuilder builder =
        S3Client.builder()
            .httpClientBuilder(UrlConnectionHttpClient.builder().connectionTimeout(CONNECT_TIMEOUT))
            .overrideConfiguration(
                it ->
                    it.retryStrategy(
                        AwsRetryStrategy.standardRetryStrategy().toBuilder()
                            .maxAttempts(ATTEMPTS)
                            .circuitBreakerEnabled(false)
                            .build()));
    Optional<String> endpoint =
        Stream.of(
                options.get("endpoint"),
                System.getenv("AWS_ENDPOINT_URL_S3"),
                System.getenv("AWS_ENDPOINT_URL"))
            .filter(it -> it != null && !it.isBlank())
            .findFirst();
    endpoint.ifPresent(it -> builder.endpointOverride(serverAt(it)).forcePathStyle(true));
    Optional.ofNullable(options.get("access-key"))
        .map(key -> AwsBasicCredentials.create(key, requireNonNull(options.get("secret-key"))))
        .ifPresent(keys -> builder.credentialsProvider(StaticCredentialsProvider.create(keys)));
    Optional<Region> given = Optional.ofNullable(options.get("region")).map(Region::of);
    return builder
        .region(given.orElseGet(Bucket::usualRegion))
        .crossRegionAccessEnabled(given.isEmpty() && endpoint.isEmpty())
        .build();
  }

  private static URI serverAt(String endpoint) {
    if (!endpoint.matches(
        "https?://([a-zA-Z0-9.-]+|\\[[\\p{XDigit}:]+])(:\\d{1,5})?(/[\\w./-]*)?")) {
      throw new InvalidInputException(
          "s3.endpoint", "(or AWS_ENDPOINT_URL) must be like https://host:9000");
    }
    return URI.create(endpoint);
  }

  /** Amazon's S3 sends a request to the wrong region on to the right one. */
  private static Region usualRegion() {
    try {
      return new AwsRegionProviderChain(
              new SystemSettingsRegionProvider(), new AwsProfileRegionProvider())
          .getRegion();
    } catch (SdkClientException notSet) {
      return Region.US_EAST_1;
    }
  }
}
