package io.plimsoll.wire.messages;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeader;

/**
 * Where and when a dead letter that has been resent first came, as a header. A load without an id
 * or a time takes them from its record, and must get the same however often it is resent.
 */
public record OriginalPosition(int partition, long offset, Instant at) {
  private static final String HEADER = "plimsoll-first-sending";
  private static final Pattern FORM = Pattern.compile("(\\d{1,9}) (\\d{1,18}) (\\d{1,15})");

  /** Nothing, unless the record has such a header. */
  public static Optional<OriginalPosition> of(Headers headers) {
    return Optional.ofNullable(headers.lastHeader(HEADER))
        .map(Header::value)
        .map(value -> FORM.matcher(new String(value, UTF_8)))
        .filter(Matcher::matches)
        .map(
            parts ->
                new OriginalPosition(
                    Integer.parseInt(parts.group(1)),
                    Long.parseLong(parts.group(2)),
                    Instant.ofEpochMilli(Long.parseLong(parts.group(3)))));
  }

  public Header toHeader() {
    return new RecordHeader(
        HEADER, (partition + " " + offset + " " + at.toEpochMilli()).getBytes(UTF_8));
  }
}
