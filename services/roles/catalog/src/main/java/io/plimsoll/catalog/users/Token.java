package io.plimsoll.catalog.users;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.plimsoll.core.input.Labelled;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A token in the API.
 *
 * @param user whose levels it has; null for an ingest token
 * @param datastore the only one for which an ingest token is good, if it is not for all
 * @param lastUsedAt right to within an hour
 * @param token the secret, only in the answer that creates it
 */
public record Token(
    long id,
    String name,
    String kind,
    @Nullable Long userId,
    @Nullable String user,
    @Nullable String datastore,
    Instant createdAt,
    @Nullable Instant lastUsedAt,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String token) {

  /** Whether it acts for a user, or can only report loads and read their verdicts. */
  enum Kind implements Labelled {
    USER,
    INGEST
  }

  Token withSecret(String secret) {
    return new Token(id, name, kind, userId, user, datastore, createdAt, lastUsedAt, secret);
  }

  @Override
  public String toString() {
    return name;
  }
}
