package io.plimsoll.catalog.lineage;

import static java.time.ZoneOffset.UTC;

import io.plimsoll.catalog.containers.ContainerRows;
import io.plimsoll.catalog.database.Outbox;
import io.plimsoll.core.anomalies.Anomaly;
import io.plimsoll.core.anomalies.AnomalyChange;
import io.plimsoll.core.anomalies.AnomalyEvent;
import io.plimsoll.core.checks.Check;
import io.plimsoll.core.commands.ScanRequest;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.DatastoreKind;
import io.plimsoll.core.containers.KnownDatastores;
import io.plimsoll.core.containers.LineageWalk;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.verdicts.Outcome;
import io.plimsoll.runtime.schedules.Holidays;
import io.plimsoll.wire.messages.CommandEnvelope;
import io.plimsoll.wire.topics.Topic;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jdbi.v3.core.Handle;

/**
 * Asks for a scan of the containers upstream of one that has failed, in the transaction that stores
 * the failure. So each failure asks once, whichever replica stores it and however often it comes.
 */
public record UpstreamScans(
    Handle handle, KnownDatastores datastores, Topic<CommandEnvelope> commands, Instant now) {
  private static final int MAX_DISTANCE = 10;
  private static final int MAX_PER_FAILURE = 50;

  /**
   * The tables that one source feeds fail one after another, and one scan of it serves them all.
   */
  private static final Duration MIN_INTERVAL = Duration.ofMinutes(5);

  /** A catalog that reads its topics from the start is not to scan for all that ever failed. */
  private static final Duration MAX_AGE = Duration.ofDays(1);

  /** Takes the events that the catalog had not stored before. */
  public void request(List<AnomalyEvent> events) {
    List<Anomaly> failures =
        events.stream().filter(this::callsForScans).map(AnomalyEvent::anomaly).toList();
    LineageWalk upstream =
        new LineageRows(handle)
            .upstreamOf(failures.stream().map(Anomaly::container).toList(), MAX_DISTANCE);
    for (Anomaly failure : failures) {
      scanUnread(
          failure,
          upstream.from(failure.container()).entrySet().stream()
              .filter(it -> it.getValue() <= MAX_DISTANCE)
              .map(Map.Entry::getKey)
              .filter(this::isQueried)
              .toList());
    }
  }

  /** What one of these scans finds calls for no more: the first failure has covered its sources. */
  private boolean callsForScans(AnomalyEvent event) {
    return (event.change() == AnomalyChange.OPENED || event.change() == AnomalyChange.ESCALATED)
        && event.anomaly().severity() == Outcome.FAILED
        && !event.quiet()
        && event.changedAt().plus(MAX_AGE).isAfter(now)
        && !ScanRequest.isUpstream(event.anomaly().latest().scan().identity());
  }

  private boolean isQueried(ContainerName container) {
    return datastores.kinds().getOrDefault(container.datastore(), DatastoreKind.PUSH)
        != DatastoreKind.PUSH;
  }

  private void scanUnread(Anomaly failure, List<ContainerName> nearestFirst) {
    UpstreamScanRows rows = new UpstreamScanRows(handle, now.minus(MIN_INTERVAL));
    Map<ContainerName, Set<Long>> unread =
        rows.unreadChecks(nearestFirst, failure.latest().takenAt());
    int requested = 0;
    for (ContainerName container : nearestFirst) {
      Set<Long> checkIds = unread.get(container);
      if (checkIds != null && requested < MAX_PER_FAILURE) {
        Monitor monitor = new ContainerRows(handle).monitor(container).orElseThrow();
        if (monitor.checksForAnyHour().stream().map(Check::id).anyMatch(checkIds::contains)
            && !isQuiet(monitor)
            && rows.claim(container, now)) {
          ScanRequest scan = ScanRequest.upstreamOf(failure.id(), failure.version(), container);
          Outbox.add(handle, commands, new CommandEnvelope(scan, monitor));
          requested++;
        }
      }
    }
  }

  private boolean isQuiet(Monitor monitor) {
    return Holidays.businessCalendarOf(monitor, LocalDate.ofInstant(now, UTC))
        .isQuietBetween(now, now);
  }
}
