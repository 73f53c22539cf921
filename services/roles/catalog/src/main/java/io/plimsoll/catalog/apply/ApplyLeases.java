package io.plimsoll.catalog.apply;

import static java.util.stream.Collectors.toMap;

import io.plimsoll.catalog.access.Caller;
import io.plimsoll.catalog.apply.plan.ApplyOptions;
import io.plimsoll.catalog.database.Database;
import io.plimsoll.catalog.database.JsonDocuments;
import io.plimsoll.catalog.declarations.DeclarationRows;
import io.plimsoll.catalog.templates.TemplateRows;
import io.plimsoll.checkfile.definitions.Template;
import io.plimsoll.checkfile.definitions.TemplateLibrary;
import io.plimsoll.core.containers.ContainerName;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Makes applies take turns. One that needs several transactions holds a lease, which is stored with
 * all that another process needs to finish it.
 */
record ApplyLeases(Database database, Clock clock) {
  private static final Duration EXPIRY = Duration.ofMinutes(1);

  /** Thrown where the holder was silent for so long that another has taken over. */
  static final class LostException extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  /**
   * The right to write an apply.
   *
   * @param templates as they were before its first transaction
   */
  record Lease(String id, ApplyRequest request, TemplateLibrary templates, Clock clock) {
    void renew(Handle handle) {
      if (handle.execute(
              "UPDATE unfinished_apply SET active_at = ? WHERE lease = ?", clock.millis(), id)
          == 0) {
        throw new LostException();
      }
    }
  }

  /** The stored form of a lease, beside its files. */
  record Document(
      @Nullable String source,
      boolean prune,
      Caller caller,
      Map<Long, String> templates,
      Map<String, String> meant) {}

  boolean isHeld() {
    return database.read(ApplyLeases::isHeld);
  }

  /** Whether it is this transaction's turn. If so, other applies wait until it ends. */
  boolean lock(Handle handle) {
    new DeclarationRows(handle).lock();
    return !isHeld(handle);
  }

  /** Empty while another apply holds the lease. */
  Optional<Lease> take(ApplyRequest request) {
    return database.transaction(
        handle -> {
          if (!lock(handle)) {
            return Optional.empty();
          }
          Lease lease =
              new Lease(
                  UUID.randomUUID().toString(), request, new TemplateRows(handle).library(), clock);
          Document document =
              new Document(
                  request.options().source(),
                  request.options().prune(),
                  request.caller(),
                  lease.templates().own().stream()
                      .collect(toMap(Template::id, it -> JsonDocuments.write(it.toFields()))),
                  request.sections().resolvedNames().entrySet().stream()
                      .collect(
                          toMap(it -> it.getKey().toString(), it -> it.getValue().toString())));
          handle.execute(
              "INSERT INTO unfinished_apply (id, lease, active_at, files, document) VALUES (1, ?, ?, ?, ?)",
              lease.id(),
              clock.millis(),
              request.yaml(),
              JsonDocuments.write(document));
          return Optional.of(lease);
        });
  }

  /** The lease of an apply whose process has stopped working on it, if there is one. */
  Optional<Lease> takeOver() {
    if (!isHeld()) {
      return Optional.empty();
    }
    String id = UUID.randomUUID().toString();
    return database
        .transaction(
            handle ->
                handle
                    .select(
                        "UPDATE unfinished_apply SET lease = ?, active_at = ? WHERE abs(active_at - ?) > ? RETURNING files, document",
                        id,
                        clock.millis(),
                        clock.millis(),
                        EXPIRY.toMillis())
                    .map((row, context) -> Map.entry(row.getBytes(1), row.getString(2)))
                    .findOne())
        .map(row -> leaseOf(id, row.getKey(), JsonDocuments.read(row.getValue(), Document.class)));
  }

  void release(Lease lease) {
    database.transaction(
        handle -> handle.execute("DELETE FROM unfinished_apply WHERE lease = ?", lease.id()));
  }

  private Lease leaseOf(String id, byte[] files, Document document) {
    return new Lease(
        id,
        ApplyRequest.of(
                files,
                new ApplyOptions(false, document.source(), document.prune(), null),
                document.caller())
            .with(
                document.meant().entrySet().stream()
                    .collect(
                        toMap(
                            it -> ContainerName.parse("name", it.getKey()),
                            it -> ContainerName.parse("name", it.getValue())))),
        new TemplateLibrary(
            document.templates().entrySet().stream()
                .map(it -> Template.from(it.getKey(), JsonDocuments.fields(it.getValue())))
                .toList()),
        clock);
  }

  private static boolean isHeld(Handle handle) {
    return handle
        .select("SELECT 1 FROM unfinished_apply")
        .mapTo(Integer.class)
        .findOne()
        .isPresent();
  }
}
