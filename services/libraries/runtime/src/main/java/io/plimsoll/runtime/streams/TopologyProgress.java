package io.plimsoll.runtime.streams;

import io.plimsoll.runtime.roles.Health;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;
import org.apache.kafka.streams.processor.TaskId;

/** Whether every task of one topology in this process gets anywhere. */
final class TopologyProgress {
  private final LongSupplier nanoTime;
  private final Map<TaskId, TaskProgress> tasks = new ConcurrentHashMap<>();

  TopologyProgress(LongSupplier nanoTime) {
    this.nanoTime = nanoTime;
  }

  TaskProgress of(TaskId task) {
    return tasks.computeIfAbsent(task, unseen -> new TaskProgress(nanoTime));
  }

  Health health() {
    return tasks.values().stream().map(TaskProgress::health).reduce(Health.READY, Health::and);
  }
}
