package io.plimsoll.catalog.users;

import io.plimsoll.catalog.database.Database;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.catalog.database.PagedQuery;
import java.time.Instant;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jspecify.annotations.Nullable;

/** The SQL of tokens. */
record TokenRows(Handle handle) {
  private static final String SELECT =
      "SELECT t.*, u.name AS user_name FROM tokens t LEFT JOIN users u ON u.id = t.user_id";
  private static final RowMapper<Token> TOKEN =
      (row, context) -> {
        String user = row.getString("user_name");
        return new Token(
            row.getLong("id"),
            row.getString("name"),
            (user == null ? Token.Kind.INGEST : Token.Kind.USER).label(),
            user == null ? null : row.getLong("user_id"),
            user,
            row.getString("datastore"),
            Instant.ofEpochMilli(row.getLong("created_at")),
            Database.instantOrNull(row, "last_used_at"),
            null);
      };

  Optional<Token> find(long id) {
    return handle.select(SELECT + " WHERE t.id = ?", id).map(TOKEN).findOne();
  }

  Optional<Token> withHash(String hash) {
    return handle.select(SELECT + " WHERE hash = ?", hash).map(TOKEN).findOne();
  }

  Page<Token> list(@Nullable Long userId, Page.Request request) {
    return new PagedQuery(SELECT).where("user_id", userId).page(handle, "t.id", request, TOKEN);
  }

  Token insert(
      String name, @Nullable Long userId, @Nullable String datastore, String hash, Instant now) {
    handle
        .createUpdate(
            "INSERT INTO tokens (name, user_id, datastore, hash, created_at) VALUES (?, ?, ?, ?, ?)")
        .bind(0, name)
        .bind(1, userId)
        .bind(2, datastore)
        .bind(3, hash)
        .bind(4, now.toEpochMilli())
        .execute();
    return withHash(hash).orElseThrow();
  }

  int markUsed(long id, Instant now) {
    return handle.execute(
        "UPDATE tokens SET last_used_at = ? WHERE id = ?", now.toEpochMilli(), id);
  }

  int delete(long id) {
    return handle.execute("DELETE FROM tokens WHERE id = ?", id);
  }
}
