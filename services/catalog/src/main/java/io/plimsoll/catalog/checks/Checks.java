package io.plimsoll.catalog.checks;

import static java.time.ZoneOffset.UTC;
import static java.util.stream.Collectors.toSet;

import io.plimsoll.catalog.containers.ContainerRows;
import io.plimsoll.catalog.containers.Monitors;
import io.plimsoll.catalog.database.Database;
import io.plimsoll.catalog.database.Outbox;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.catalog.http.Problem;
import io.plimsoll.core.checks.CheckStatus;
import io.plimsoll.core.checks.Revision;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.InvalidInputException;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Creates, edits, archives and deletes checks. */
public final class Checks {
  private static final int MAX_PER_CONTAINER = 1000;
  private static final List<String> REQUEST_FIELDS =
      Stream.of(List.of("container_id"), CheckSpec.FIELDS, CheckView.READ_ONLY)
          .flatMap(List::stream)
          .toList();

  private final Database database;
  private final Outbox outbox;
  private final Monitors monitors;
  private final int historyDays;
  private final Clock clock;

  public Checks(Database database, Outbox outbox, Monitors monitors, int historyDays, Clock clock) {
    this.database = database;
    this.outbox = outbox;
    this.monitors = monitors;
    this.historyDays = historyDays;
    this.clock = clock;
  }

  public StoredCheck get(long id) {
    return database.read(handle -> require(handle, id));
  }

  public Page<StoredCheck> list(
      @Nullable Long containerId, @Nullable CheckStatus status, Page.Request request) {
    return database.read(
        handle ->
            new CheckRows(handle)
                .list(containerId, status, request)
                .map(check -> asShown(handle, check)));
  }

  public Page<CheckRevision> revisions(long id, Page.Request request) {
    return database.read(
        handle -> new CheckRows(handle).revisions(require(handle, id).id(), request));
  }

  public StoredCheck create(Fields body, String actor) {
    long containerId = body.only(REQUEST_FIELDS).required("container_id").whole();
    return outbox.commitAndSend(
        handle -> {
          if (new ContainerRows(handle).lock(containerId).isEmpty()) {
            throw body.invalid("container_id", "names no container");
          }
          long id =
              insert(
                  handle,
                  containerId,
                  CheckSpec.from(
                      body,
                      rule ->
                          unusedName(new CheckRows(handle).all(containerId), rule.suggestedName())),
                  actor);
          monitors.publish(handle, containerId);
          return require(handle, id);
        });
  }

  /** Changes the fields that the patch names. */
  public StoredCheck patch(long id, Fields patch, String actor) {
    return edit(id, actor, before -> patch.over(before.spec().toFields()));
  }

  public StoredCheck replace(long id, Fields body, String actor) {
    return edit(id, actor, before -> body);
  }

  public void delete(long id) {
    database.transaction(
        handle -> {
          StoredCheck check = lock(handle, id);
          if (!check.spec().status().isArchived()) {
            throw Problem.of(
                409,
                "Only an archived check can be deleted: set its status to Discarded or Invalid first.");
          }
          new CheckRows(handle).delete(id);
          return check;
        });
  }

  /** Adds a check to a locked container. The caller publishes the monitor. */
  public long insert(Handle handle, long containerId, CheckSpec spec, String actor) {
    CheckRows rows = new CheckRows(handle);
    requireReachable(spec);
    long id =
        rows.insert(
            containerId,
            spec,
            null,
            CheckRevision.between(null, spec, Revision.NONE.next(), actor, now()));
    requireRoom(rows, containerId);
    return id;
  }

  /**
   * Changes a check of a locked container. The caller publishes the monitor. Any change to the rule
   * of an AI Managed check makes it Authored.
   */
  public void update(Handle handle, StoredCheck before, CheckSpec spec, String actor) {
    if (!before.canBecome(spec.rule())) {
      throw new InvalidInputException(
          spec.rule().type() == before.spec().rule().type() ? "properties.comparison" : "rule",
          "is locked, since a scan has included this check: create a new check and archive this one");
    }
    CheckRows rows = new CheckRows(handle);
    if (!spec.status().isArchived()) {
      requireReachable(spec);
    }
    CheckRevision revision =
        CheckRevision.between(before.spec(), spec, before.revision().next(), actor, now());
    boolean converts = before.learner() != null && !spec.rule().equals(before.spec().rule());
    rows.update(
        before,
        spec,
        converts ? null : before.learner(),
        converts ? revision.convertingToAuthored() : revision);
    requireRoom(rows, before.containerId());
  }

  /** The check as people see it, and so as they edit it: an AI Managed one has today's limits. */
  public StoredCheck asShown(Handle handle, StoredCheck check) {
    return new LearnedRows(handle).asShown(check, LocalDate.ofInstant(now(), UTC));
  }

  private StoredCheck edit(long id, String actor, Function<StoredCheck, Fields> edited) {
    return outbox.commitAndSend(
        handle -> {
          StoredCheck before = lock(handle, id);
          Fields fields = edited.apply(before).only(REQUEST_FIELDS);
          if (fields
              .optional("container_id")
              .filter(it -> it.whole() != before.containerId())
              .isPresent()) {
            throw fields.invalid(
                "container_id", "cannot change: create a check on the other container");
          }
          CheckSpec spec = CheckSpec.from(fields, rule -> before.spec().name());
          if (!spec.equals(before.spec())) {
            update(handle, before, spec, actor);
            monitors.publish(handle, before.containerId());
          }
          return require(handle, id);
        });
  }

  private void requireReachable(CheckSpec spec) {
    if (spec.rule().assertion().reachInDays() >= historyDays) {
      throw new InvalidInputException(
          "properties.window_size",
          "reaches further back than the "
              + historyDays
              + " days of history that are kept (plimsoll.history-days)");
    }
  }

  static void requireRoom(CheckRows rows, long containerId) {
    if (rows.countUnarchived(containerId) > MAX_PER_CONTAINER) {
      throw new InvalidInputException(
          "status", "would give the container over 1,000 Active and Draft checks: archive some");
    }
  }

  static String unusedName(List<StoredCheck> checks, String suggested) {
    Set<String> taken = checks.stream().map(it -> it.spec().name()).collect(toSet());
    String name = suggested;
    for (int suffix = 2; taken.contains(name); suffix++) {
      name = suggested + "-" + suffix;
    }
    return name;
  }

  private StoredCheck lock(Handle handle, long id) {
    new ContainerRows(handle).lock(require(handle, id).containerId());
    return require(handle, id);
  }

  private StoredCheck require(Handle handle, long id) {
    return new CheckRows(handle)
        .find(id)
        .map(check -> asShown(handle, check))
        .orElseThrow(() -> Problem.notFound("check", id));
  }

  private Instant now() {
    return Instant.ofEpochMilli(clock.millis());
  }
}
