package io.plimsoll.notifier;

import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.runtime.streams.Task;
import io.plimsoll.wire.codecs.Codec;
import io.plimsoll.wire.notifications.Bulletin;
import io.plimsoll.wire.topics.Keys;
import io.plimsoll.wire.topics.Topic;

/**
 * What is wrong with each container now. It reports a container's first trouble, and the end of its
 * last.
 */
final class Troubles {
  /** What a trouble's number is the id of. */
  enum Kind {
    ANOMALY,
    ERROR,
    INACCESSIBLE
  }

  private final Task task;
  private final Topic<Bulletin> bulletins;
  private final Shelf<Long> troubles;

  Troubles(Task task, Topic<Bulletin> bulletins) {
    this.task = task;
    this.bulletins = bulletins;
    this.troubles = new Shelf<>(task, "troubles", Codec.LONG);
  }

  void set(ContainerName container, Kind kind, long id, boolean present) {
    String key = Keys.of(container, kind, id);
    if (troubles.get(key).isPresent() == present) {
      return;
    }
    boolean before = isFailing(container);
    if (present) {
      troubles.put(key, id);
    } else {
      troubles.delete(key);
    }
    if (isFailing(container) != before) {
      task.publish(bulletins, new Bulletin.Standing(container, !before));
    }
  }

  private boolean isFailing(ContainerName container) {
    return !troubles.first(Keys.prefix(container), 1).isEmpty();
  }
}
