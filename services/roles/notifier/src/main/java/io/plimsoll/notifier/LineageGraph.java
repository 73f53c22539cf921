package io.plimsoll.notifier;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;

import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.LineageWalk;
import io.plimsoll.core.notices.Message;
import io.plimsoll.core.notices.Notice;
import io.plimsoll.core.notices.NoticeKind;
import io.plimsoll.runtime.streams.TaskContext;
import io.plimsoll.wire.codecs.Codec;
import io.plimsoll.wire.codecs.Keys;
import io.plimsoll.wire.messages.LineageEdges;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which containers feed which, and which of them are failing. */
final class LineageGraph {
  private final TaskContext task;
  private final Duration retention;
  private final PrefixedStore<LineageEdges> jobs;

  /** Keyed by input, output and job: when that job was last seen. */
  private final PrefixedStore<Long> readers;

  private final PrefixedStore<Long> failing;

  /** The edges of a job count until it has not run for {@code kept}, as in the catalog. */
  LineageGraph(TaskContext task, Duration retention) {
    this.task = task;
    this.retention = retention;
    this.jobs = new PrefixedStore<>(task, "jobs", LineageEdges.CODEC);
    this.readers = new PrefixedStore<>(task, "readers", Codec.LONG);
    this.failing = new PrefixedStore<>(task, "failing", Codec.LONG);
  }

  /** A record and its correction are on different partitions, so either can come first. */
  void onEdges(LineageEdges edges) {
    ContainerName written = edges.writtenOutput();
    if (written != null && !written.equals(edges.output())) {
      save(new LineageEdges(written, edges.job(), List.of(), edges.seenAt(), written));
    }
    save(edges);
  }

  private void save(LineageEdges edges) {
    Optional<LineageEdges> before = jobs.get(edges.key());
    if (before.filter(it -> stands(it, edges)).isPresent()) {
      return;
    }
    before.ifPresent(this::deleteReaders);
    edges
        .inputs()
        .forEach(input -> readers.put(Keys.of(input, edges.key()), edges.seenAt().toEpochMilli()));
    jobs.put(edges.key(), edges);
  }

  private static boolean stands(LineageEdges stored, LineageEdges next) {
    if (next.isCorrection()) {
      return stored.seenAt().isAfter(next.seenAt());
    }
    if (stored.isCorrection()) {
      return !next.seenAt().isAfter(stored.seenAt());
    }
    // A job can run every minute, and a day is nothing to how long its edges last.
    return stored.inputs().equals(next.inputs())
        && stored.seenAt().plus(Duration.ofDays(1)).isAfter(next.seenAt());
  }

  void expireEntries() {
    jobs.sweep(edges -> !isCurrent(edges.seenAt()), this::deleteReaders);
  }

  private void deleteReaders(LineageEdges edges) {
    edges.inputs().forEach(input -> readers.delete(Keys.of(input, edges.key())));
  }

  void onFailingState(NotifierEvent.FailingState failingState) {
    if (failingState.failing()) {
      failing.put(failingState.container().toString(), 0L);
    } else {
      failing.delete(failingState.container().toString());
    }
  }

  /**
   * Puts causes before their effects, and resolved notices last. Whatever fails upstream of a
   * container also does of all downstream of it, so the number that do is order enough. One
   * container's notices stay together, in their order.
   */
  List<Message.Entry> orderByCause(List<Notice> notices) {
    Map<ContainerName, List<Notice>> byContainer =
        notices.stream()
            .collect(groupingBy(Notice::container, LinkedHashMap::new, Collectors.toList()));
    Map<ContainerName, List<ContainerName>> inputs = new HashMap<>();
    Map<ContainerName, List<ContainerName>> outputs = new HashMap<>();
    Map<ContainerName, Boolean> fails = new HashMap<>();
    LineageWalk upstream = new LineageWalk(it -> inputs.computeIfAbsent(it, this::inputsOf));
    LineageWalk downstream = new LineageWalk(it -> outputs.computeIfAbsent(it, this::outputsOf));
    Predicate<ContainerName> isFailing = it -> fails.computeIfAbsent(it, this::isFailing);
    List<ContainerNotices> groups = new ArrayList<>();
    byContainer.forEach(
        (container, own) ->
            groups.add(
                new ContainerNotices(
                    own,
                    Message.Relatives.of(
                        upstream.from(container).keySet().stream().filter(isFailing).toList()),
                    Message.Relatives.of(downstream.from(container).keySet()),
                    upstream.furthest(container, isFailing).orElse(null))));
    return groups.stream()
        .sorted(
            comparing(ContainerNotices::allResolved)
                .thenComparingInt(it -> it.failingUpstream().total())
                .thenComparingInt(it -> -it.downstream().total()))
        .flatMap(ContainerNotices::entries)
        .toList();
  }

  private record ContainerNotices(
      List<Notice> notices,
      Message.Relatives failingUpstream,
      Message.Relatives downstream,
      @Nullable ContainerName cause) {
    boolean allResolved() {
      return notices.stream().allMatch(it -> it.kind() == NoticeKind.RESOLVED);
    }

    Stream<Message.Entry> entries() {
      return notices.stream()
          .map(
              it ->
                  new Message.Entry(
                      it,
                      failingUpstream,
                      downstream,
                      it.kind() == NoticeKind.RESOLVED ? null : cause));
    }
  }

  boolean isFailing(ContainerName container) {
    return failing.get(container.toString()).isPresent();
  }

  private boolean isCurrent(Instant seenAt) {
    return seenAt.plus(retention).isAfter(task.now());
  }

  private List<ContainerName> inputsOf(ContainerName container) {
    return jobs.first(Keys.prefix(container), LineageWalk.MAX_VISITED).stream()
        .filter(it -> isCurrent(it.value().seenAt()))
        .flatMap(it -> it.value().inputs().stream())
        .toList();
  }

  private List<ContainerName> outputsOf(ContainerName container) {
    return readers.first(Keys.prefix(container), LineageWalk.MAX_VISITED).stream()
        .filter(it -> isCurrent(Instant.ofEpochMilli(it.value())))
        .map(it -> ContainerName.parse("output", Keys.split(it.key()).get(1)))
        .toList();
  }
}
