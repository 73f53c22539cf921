package io.plimsoll.datastores.connectors.s3;

import io.plimsoll.core.input.Text;
import io.plimsoll.datastores.UnavailableException;
import io.plimsoll.datastores.UnreadableException;
import io.plimsoll.datastores.files.formats.FileText;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.exception.SdkServiceException;
import software.amazon.awssdk.services.s3.model.S3Exception;

/**
 * Plimsoll's own sentence for each failure of S3. The server's words can quote a key, so none are
 * passed on.
 */
final class S3Failures {
  private static final Pattern REGION = Pattern.compile("\\b[a-z]{2}(-[a-z]+)+-\\d\\b");

  private S3Failures() {}

  /**
   * The exception to throw.
   *
   * @throws IOException if one folder or object may not be read, or the thread was interrupted
   */
  static UnreadableException explained(SdkException failure, String bucket, String key)
      throws IOException {
    FileText.stopIfInterrupted();
    if (!(failure instanceof S3Exception refusal)) {
      return new UnavailableException(ofClient(failure));
    }
    return switch (String.valueOf(refusal.awsErrorDetails().errorCode())) {
      case "PreconditionFailed", "NoSuchKey", "InvalidRange" ->
          new UnreadableException(
              Text.quoted(key) + " changed while it was read. Try again after the load.");
      case "InvalidObjectState" ->
          new UnreadableException(
              Text.quoted(key) + " is archived. Restore it, or leave it out with a glob.");
      case "AccessDenied" -> throw new AccessDeniedException(key);
      default -> new UnavailableException(ofServer(refusal, Text.quoted(bucket)));
    };
  }

  private static String ofServer(S3Exception refusal, String bucket) {
    AwsErrorDetails details = refusal.awsErrorDetails();
    String code = String.valueOf(details.errorCode());
    return switch (code) {
      case "NoSuchBucket" -> "There is no bucket %s. Check the datastore's path.".formatted(bucket);
      case "InvalidAccessKeyId" ->
          "The object store does not know the access key. Check s3.access-key.";
      case "SignatureDoesNotMatch" ->
          "The object store refused the secret key. Check s3.secret-key.";
      case "ExpiredToken", "InvalidToken" ->
          "The session token for the object store is no longer valid.";
      case "RequestTimeTooSkewed" ->
          "The object store's clock differs too much from this machine's.";
      case "PermanentRedirect",
          "AuthorizationHeaderMalformed",
          "IllegalLocationConstraintException" ->
          "The bucket %s is in another region. Set s3.region%s."
              .formatted(bucket, regionOf(details).map(it -> " to " + it).orElse(""));
      default ->
          refusal.isThrottlingException() || refusal.statusCode() == 503
              ? "The object store kept asking Plimsoll to slow down. Lower max-connections."
              : "The object store answered with status %s%s. Check s3.endpoint."
                  .formatted(
                      refusal.statusCode(),
                      code.matches("[A-Z][A-Za-z]{2,40}") ? " (" + code + ")" : "");
    };
  }

  /** The server names the right one last. */
  private static Optional<String> regionOf(AwsErrorDetails details) {
    return REGION
        .matcher(
            details.errorMessage()
                + " "
                + details.sdkHttpResponse().firstMatchingHeader("x-amz-bucket-region").orElse(""))
        .results()
        .map(MatchResult::group)
        .reduce((first, last) -> last);
  }

  private static String ofClient(SdkException failure) {
    String text = ExceptionUtils.getMessage(failure) + ExceptionUtils.getRootCauseMessage(failure);
    if (text.contains("Unable to load credentials") || failure instanceof SdkServiceException) {
      return "No credentials for the object store were found or accepted. Set s3.access-key and s3.secret-key, or give the process a role.";
    }
    if (text.contains("No space left")) {
      return "Plimsoll has no room for the objects that it reads. Free space in its data folder, or lower s3.staging-mib.";
    }
    return ExceptionUtils.indexOfType(failure, SSLException.class) >= 0
        ? "The object store's certificate could not be verified, or it does not speak TLS. Check s3.endpoint."
        : "The object store cannot be reached. Check s3.endpoint and s3.region.";
  }
}
