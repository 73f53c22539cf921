package io.plimsoll.catalog.anomalies;

import static java.util.stream.Collectors.toMap;

import io.plimsoll.catalog.access.Caller;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.database.Database;
import io.plimsoll.catalog.database.Outbox;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.catalog.database.VisibleDatastores;
import io.plimsoll.catalog.http.HttpProblem;
import io.plimsoll.catalog.http.LongPolls;
import io.plimsoll.catalog.users.UserRows;
import io.plimsoll.core.anomalies.AnomalyStatus;
import io.plimsoll.core.anomalies.Triage;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.Labelled;
import io.plimsoll.core.verdicts.Outcome;
import io.plimsoll.wire.topics.Topic;
import io.smallrye.mutiny.Uni;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads anomalies, and passes decisions on them to the evaluator. */
public final class Anomalies {
  /** The subject that wakes whoever follows all events. */
  public static final Object ANY = "any anomaly";

  public static final Duration TRIAGE_TIMEOUT = Duration.ofSeconds(10);

  private static final int MAX_AT_ONCE = 1000;

  /** Which anomalies to list. No status means any. */
  public record Filter(
      List<AnomalyStatus> statuses,
      @Nullable String datastore,
      @Nullable String container,
      @Nullable Long checkId,
      @Nullable Outcome severity,
      @Nullable Long assigneeId,
      @Nullable String text) {
    public Filter(
        List<AnomalyStatus> statuses,
        @Nullable String datastore,
        @Nullable String container,
        @Nullable Long checkId) {
      this(statuses, datastore, container, checkId, null, null, null);
    }

    /** Reads a status, or the word {@code open} or {@code archived}. */
    public static List<AnomalyStatus> statuses(DocumentValue status) {
      boolean open = status.text().equalsIgnoreCase("open");
      if (open || status.text().equalsIgnoreCase("archived")) {
        return Stream.of(AnomalyStatus.values()).filter(it -> it.isOpen() == open).toList();
      }
      return List.of(status.choice(AnomalyStatus.class));
    }
  }

  /** The worst are those that nobody has acknowledged, and of those the failed. */
  public enum Order {
    LATEST_FIRST,
    WORST_FIRST
  }

  /** Events, and the sequence after which to ask for more. */
  public record Feed(List<AnomalyView.Event> items, long last) {}

  private final Database database;
  private final Outbox outbox;
  private final Topic<Triage> triage;
  private final LongPolls longPolls;

  public Anomalies(Database database, Outbox outbox, Topic<Triage> triage, LongPolls longPolls) {
    this.database = database;
    this.outbox = outbox;
    this.triage = triage;
    this.longPolls = longPolls;
  }

  public AnomalyView get(long id) {
    return read(rows -> rows.find(id)).orElseThrow(() -> HttpProblem.notFound("anomaly", id));
  }

  public Page<AnomalyView> list(VisibleDatastores visible, Filter filter, Page.Request request) {
    return list(visible, filter, Order.LATEST_FIRST, request);
  }

  public Page<AnomalyView> list(
      VisibleDatastores visible, Filter filter, Order order, Page.Request request) {
    return read(rows -> rows.list(visible, filter, order, request));
  }

  public long count(VisibleDatastores visible, Filter filter) {
    return database.read(handle -> new AnomalyRows(handle).listing(visible, filter).count(handle));
  }

  public Page<AnomalyView.Event> eventsNewestFirst(long id, Page.Request request) {
    return read(rows -> rows.events(id, true, request));
  }

  public Page<AnomalyView.Event> events(long id, Page.Request request) {
    long known = get(id).id();
    return read(rows -> rows.events(known, false, request));
  }

  public Uni<Feed> follow(VisibleDatastores visible, @Nullable Long after, Duration timeout) {
    if (after == null) {
      return Uni.createFrom().item(new Feed(List.of(), read(AnomalyRows::lastSequence)));
    }
    return longPolls
        .until(
            ANY,
            timeout,
            () ->
                Optional.of(read(rows -> rows.eventsAfter(after)))
                    .filter(events -> !events.isEmpty()))
        .map(
            found ->
                found
                    .map(
                        events ->
                            new Feed(
                                events.stream()
                                    .filter(it -> visible.includes(it.anomaly().datastore()))
                                    .toList(),
                                events.get(events.size() - 1).sequence()))
                    .orElse(new Feed(List.of(), after)));
  }

  /** Sends a decision, and gives the anomaly once the evaluator has applied it. */
  public Uni<Optional<AnomalyView>> decide(
      AnomalyView anomaly, Fields decision, Caller caller, Duration timeout) {
    String actor = caller.name();
    Triage decided = read(anomaly, decision.only("status", "assignee_id", "comment"), caller);
    send(decision, List.of(decided));
    return longPolls.until(
        ANY,
        timeout,
        () ->
            read(rows -> rows.eventsAfterVersion(anomaly.id(), anomaly.version())).stream()
                .filter(
                    event ->
                        actor.equals(event.actor())
                            && Objects.equals(event.comment(), decided.comment()))
                .map(AnomalyView.Event::anomaly)
                .findFirst());
  }

  /**
   * Sends one decision on each of {@code ids}, or on none, and says whether the evaluator has
   * applied them all in time.
   */
  public Uni<Boolean> decideAll(Fields request, Caller caller, Duration timeout) {
    List<Long> ids = request.list("ids").stream().map(DocumentValue::whole).distinct().toList();
    if (ids.isEmpty() || ids.size() > MAX_AT_ONCE) {
      throw request.invalid("ids", "must list from 1 to 1,000 anomalies");
    }
    Map<Long, AnomalyView> before =
        read(rows -> rows.findAll(ids)).stream().collect(toMap(AnomalyView::id, it -> it));
    List<Triage> decided =
        ids.stream()
            .map(
                id ->
                    Optional.ofNullable(before.get(id))
                        .orElseThrow(() -> HttpProblem.notFound("anomaly", id)))
            .map(anomaly -> read(anomaly, request, caller))
            .toList();
    send(request.only("ids", "status", "assignee_id", "comment"), decided);
    return longPolls
        .until(
            ANY,
            timeout,
            () ->
                Optional.of(read(rows -> rows.findAll(ids)))
                    .filter(
                        now ->
                            now.stream()
                                .allMatch(
                                    it ->
                                        it.version()
                                            > Objects.requireNonNull(before.get(it.id()))
                                                .version())))
        .map(Optional::isPresent);
  }

  private void send(Fields decision, List<Triage> decided) {
    outbox.commitAndSend(
        handle -> {
          new UserRows(handle)
              .require(
                  "assignee_id",
                  decision.optional("assignee_id").map(DocumentValue::whole).orElse(null));
          decided.forEach(it -> Outbox.add(handle, triage, it));
          return decided;
        });
  }

  private static Triage read(AnomalyView anomaly, Fields decision, Caller caller) {
    caller.require(
        decision.mentions("status") || decision.mentions("assignee_id")
            ? Permission.TRIAGE
            : Permission.COMMENT,
        anomaly.datastore());
    if (!decision.hasAny("status", "comment") && !decision.mentions("assignee_id")) {
      throw decision.invalid("status", "or assignee_id or comment is required");
    }
    AnomalyStatus status =
        decision.optional("status").map(it -> it.choice(AnomalyStatus.class)).orElse(null);
    if (status != null
        && !Labelled.parse("status", anomaly.status(), AnomalyStatus.class).canBecome(status)) {
      throw HttpProblem.of(
          409,
          "An archived anomaly cannot be reopened. If its check fails again, a new one opens.");
    }
    return new Triage(
        UUID.randomUUID().toString(),
        new ContainerName(anomaly.datastore(), anomaly.container()),
        anomaly.id(),
        status,
        decision.mentions("assignee_id"),
        decision.optional("assignee_id").map(DocumentValue::whole).orElse(null),
        caller.name(),
        decision.optional("comment").map(DocumentValue::prose).orElse(null));
  }

  private <T> T read(Function<AnomalyRows, T> query) {
    return database.read(handle -> query.apply(new AnomalyRows(handle)));
  }
}
