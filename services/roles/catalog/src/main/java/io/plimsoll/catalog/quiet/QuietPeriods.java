package io.plimsoll.catalog.quiet;

import static java.util.Objects.requireNonNull;

import io.plimsoll.catalog.access.Caller;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.containers.MonitorPublisher;
import io.plimsoll.catalog.containers.QuietPeriodSpec;
import io.plimsoll.catalog.containers.QuietRows;
import io.plimsoll.catalog.database.Database;
import io.plimsoll.catalog.database.Outbox;
import io.plimsoll.catalog.http.HttpProblem;
import io.plimsoll.core.containers.KnownDatastores;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.runtime.schedules.Holidays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/**
 * Saves and deletes quiet periods, and tells the other services of each container that one covers.
 */
public final class QuietPeriods {
  private static final int MAX = 500;

  private final Database database;
  private final Outbox outbox;
  private final StaleMonitors monitors;
  private final KnownDatastores datastores;

  public QuietPeriods(
      Database database, Outbox outbox, MonitorPublisher monitors, KnownDatastores datastores) {
    this.database = database;
    this.outbox = outbox;
    this.monitors = new StaleMonitors(database, monitors);
    this.datastores = datastores;
  }

  /** Reads one from a request, and refuses what would quietly cover nothing. */
  public QuietPeriodSpec read(Fields fields) {
    QuietPeriodSpec rule = readAlone(fields);
    fields.oneOrMore("containers").forEach(datastores::requireCoverable);
    return rule;
  }

  /** Reads one without asking whether its datastores exist. */
  public static QuietPeriodSpec readAlone(Fields fields) {
    QuietPeriodSpec rule = QuietPeriodSpec.from(0, fields);
    fields
        .optional("holidays")
        .ifPresent(
            code -> Holidays.requireKnown(code.path(), requireNonNull(rule.period().holidays())));
    return rule;
  }

  public List<QuietPeriodSpec> all() {
    return database.read(handle -> new QuietRows(handle).all());
  }

  public QuietPeriodSpec save(Fields body, Caller caller) {
    requireEditor(readAlone(body), caller);
    QuietPeriodSpec rule = read(body);
    return commitAndPublish(
        handle -> {
          Optional<QuietPeriodSpec> before = save(handle, rule);
          before.ifPresent(replaced -> requireEditor(replaced, caller));
          if (before.filter(it -> it.toFields().equals(rule.toFields())).isEmpty()) {
            republish(handle, Stream.concat(before.stream(), Stream.of(rule)).toList());
          }
          return named(handle, rule.name()).orElseThrow();
        });
  }

  /**
   * Returns the one of the same name that it has replaced. The caller has the monitors {@link
   * #republish}ed.
   */
  public Optional<QuietPeriodSpec> save(Handle handle, QuietPeriodSpec rule) {
    Optional<QuietPeriodSpec> before = named(handle, rule.name());
    if (before.filter(it -> it.toFields().equals(rule.toFields())).isEmpty()) {
      QuietRows rows = new QuietRows(handle);
      rows.save(rule);
      if (rows.all().size() > MAX) {
        throw new InvalidInputException(
            "name", "would be one of over " + MAX + " quiet periods: delete some that have passed");
      }
    }
    return before;
  }

  public void delete(long id, Caller caller) {
    commitAndPublish(
        handle -> {
          QuietPeriodSpec rule =
              new QuietRows(handle)
                  .all().stream()
                      .filter(it -> it.id() == id)
                      .findFirst()
                      .orElseThrow(() -> HttpProblem.notFound("quiet period", id));
          requireEditor(rule, caller);
          new QuietRows(handle).delete(id);
          republish(handle, List.of(rule));
          return rule;
        });
  }

  public static void requireEditor(QuietPeriodSpec rule, Caller caller) {
    rule.containers().forEach(pattern -> caller.requireOnPattern(Permission.OPERATE, pattern));
  }

  private static Optional<QuietPeriodSpec> named(Handle handle, String name) {
    return new QuietRows(handle).all().stream().filter(it -> it.name().equals(name)).findFirst();
  }

  /**
   * Starts to tell the containers that these cover, or did. After the commit, {@link
   * #finishPublishing} tells the rest.
   */
  public void republish(Handle handle, List<QuietPeriodSpec> changed) {
    if (!changed.isEmpty()) {
      monitors.mark(handle, changed);
    }
  }

  public void finishPublishing() {
    monitors.publishAll();
  }

  private QuietPeriodSpec commitAndPublish(Function<Handle, QuietPeriodSpec> work) {
    QuietPeriodSpec rule = database.transaction(work);
    finishPublishing();
    outbox.flush();
    return rule;
  }
}
