package io.plimsoll.catalog.containers;

import static java.util.Objects.requireNonNull;

import io.plimsoll.catalog.checks.CheckRows;
import io.plimsoll.catalog.checks.StoredCheck;
import io.plimsoll.catalog.database.Outbox;
import io.plimsoll.checkfile.definitions.QuietPeriodSpec;
import io.plimsoll.core.checks.Check;
import io.plimsoll.core.checks.CheckStatus;
import io.plimsoll.core.checks.Revision;
import io.plimsoll.core.containers.ContainerMetadata;
import io.plimsoll.core.containers.ContainerSettings;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.rules.TestRule;
import io.plimsoll.wire.notifications.ContainerLabels;
import io.plimsoll.wire.topics.Topic;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;

/**
 * Publishes a container's monitor. Every transaction that changes a container or its checks ends
 * here.
 */
public final class MonitorPublisher {
  /**
   * Commands, measurements and verdicts each carry the checks, and must all fit in a Kafka record.
   */
  private static final int MAX_BYTES = 256 * 1024;

  private final Topic<Monitor> topic;
  private final Topic<ContainerLabels> labels;
  private final Clock clock;

  public MonitorPublisher(Topic<Monitor> topic, Topic<ContainerLabels> labels, Clock clock) {
    this.labels = labels;
    this.topic = topic;
    this.clock = clock;
  }

  /** The container's row must be locked, or new in this transaction. */
  public Monitor publish(Handle handle, long containerId) {
    return publish(handle, containerId, new QuietPeriodRows(handle).all());
  }

  /** The same, for a transaction that publishes many and has read the quiet periods once. */
  public Monitor publish(Handle handle, long containerId, List<QuietPeriodSpec> quietPeriods) {
    ContainerRows containers = new ContainerRows(handle);
    StoredContainer container = containers.find(containerId).orElseThrow();
    List<StoredCheck> checks = new CheckRows(handle).unarchived(containerId);
    ContainerRows.Published published = containers.published(containerId);
    Revision revision = published.nextRevision(clock);
    Map<Boolean, List<StoredCheck>> byJudged =
        checks.stream()
            .collect(
                Collectors.partitioningBy(
                    it ->
                        it.spec().status() == CheckStatus.ACTIVE
                            && !(it.spec().rule() instanceof TestRule)));
    List<Check> active =
        requireNonNull(byJudged.get(true)).stream().map(StoredCheck::toCheck).toList();
    OtherContainerRows others = new OtherContainerRows(handle);
    boolean redefinesRows =
        !published
            .settings()
            .flatMap(ContainerSettings::definingRows)
            .equals(container.settings().definingRows());
    Monitor monitor =
        new Monitor(
            container.name(),
            revision,
            container.settings(),
            active,
            requireNonNull(byJudged.get(false)).stream().map(StoredCheck::id).toList(),
            quietPeriods.stream()
                .filter(spec -> spec.covers(container.name()))
                .map(QuietPeriodSpec::period)
                .toList(),
            others.namedBy(
                active.stream().map(it -> it.assertion().series()).toList(),
                container.name().datastore()),
            container.snoozedUntil(),
            published.deletion());
    byte[] encoded = topic.codec().encode(monitor);
    if (encoded.length > MAX_BYTES) {
      throw new InvalidInputException(
          "checks",
          "of "
              + Text.shortened(container.name().toString())
              + " would take over 256 KiB: shorten their names and tags");
    }
    containers.saveMonitor(containerId, revision, encoded);
    Map<Long, String> descriptions = new HashMap<>();
    checks.forEach(
        check ->
            Optional.ofNullable(check.spec().description())
                .ifPresent(it -> descriptions.put(check.id(), it)));
    Outbox.add(
        handle,
        labels,
        ContainerLabels.of(
            container.name(),
            containerId,
            descriptions,
            container.settings().metadata().and(container.reported())));
    Outbox.add(handle, topic, monitor);
    if (redefinesRows) {
      publishThoseNaming(handle, container, quietPeriods);
    }
    return monitor;
  }

  /** Deletes a locked container from the catalog, and has every service forget it. */
  public void delete(Handle handle, StoredContainer container) {
    Revision revision = new ContainerRows(handle).published(container.id()).nextRevision(clock);
    new DeletionRows(handle).delete(container, revision);
    Outbox.add(
        handle,
        labels,
        ContainerLabels.of(container.name(), container.id(), Map.of(), ContainerMetadata.NONE));
    Outbox.add(handle, topic, Monitor.deleted(container.name(), revision));
    if (container.settings().definingRows().isPresent()) {
      publishThoseNaming(handle, container, new QuietPeriodRows(handle).all());
    }
  }

  /** Their monitors say how this container is read. */
  private void publishThoseNaming(
      Handle handle, StoredContainer container, List<QuietPeriodSpec> quietPeriods) {
    for (long id : new OtherContainerRows(handle).naming(container.name())) {
      if (id != container.id() && new ContainerRows(handle).lock(id).isPresent()) {
        publish(handle, id, quietPeriods);
      }
    }
  }
}
