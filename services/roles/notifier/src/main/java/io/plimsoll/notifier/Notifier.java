package io.plimsoll.notifier;

import io.plimsoll.notifier.transports.Couriers;
import io.plimsoll.runtime.settings.Retention;
import io.plimsoll.runtime.streams.Blueprint;
import io.plimsoll.runtime.streams.Task;
import io.plimsoll.wire.messages.Canary;
import io.plimsoll.wire.messages.LineageEdges;
import io.plimsoll.wire.notifications.Bulletin;
import io.plimsoll.wire.topics.Topics;
import java.time.Clock;
import java.time.Duration;

/**
 * The notifier's topology, in two stages. Each container's task decides what is news. A message can
 * span containers, so bulletins, routes and deliveries all have one key, and its task groups and
 * sends.
 */
public final class Notifier {
  private final Task task;
  private final Topics topics;
  private final Memory memory;
  private final Notices notices;
  private final Lookout lookout;
  private final Lineage lineage;
  private final Groups groups;
  private final Queues queues;

  private Notifier(Task task, Topics topics, Retention retention, Couriers couriers) {
    this.task = task;
    this.topics = topics;
    this.memory = new Memory(task);
    this.notices = new Notices(task);
    this.lookout = new Lookout(task, topics.bulletins(), memory, notices);
    this.lineage = new Lineage(task, retention.verdicts());
    this.groups = new Groups(task, topics.deliveries(), memory, lineage);
    this.queues = new Queues(task, topics.deliveries(), memory, couriers);
  }

  public static Blueprint<Notifier> blueprint(
      Topics topics, Retention retention, Couriers couriers, Clock clock) {
    return new Blueprint<>(topics, clock, task -> new Notifier(task, topics, retention, couriers))
        .reads(topics.monitors(), (it, monitor) -> it.lookout.onMonitor(monitor))
        .reads(topics.labels(), (it, labels) -> it.notices.onLabels(labels))
        .reads(topics.anomalies(), (it, event) -> it.lookout.onAnomaly(event))
        .reads(topics.results(), (it, verdict) -> it.lookout.onVerdict(verdict))
        .reads(topics.replies(), (it, reply) -> it.lookout.onReply(reply))
        .reads(topics.lineageEdges(), Notifier::onEdges)
        .reads(topics.routes(), (it, routing) -> it.groups.onRouting(routing))
        .reads(topics.bulletins(), Notifier::onBulletin)
        .reads(topics.deliveries(), (it, delivery) -> it.queues.onDelivery(delivery))
        .relaysCanaries(Canary.Stage.NOTIFIER, it -> it.task)
        .keeps(Shelf.STORE, Memory.STORE)
        .backsUp(new NotifierInventory())
        .writes(topics.bulletins(), topics.deliveries())
        .every(Duration.ofSeconds(1), Notifier::send)
        .every(Duration.ofMinutes(1), Notifier::keepHouse);
  }

  private void onEdges(LineageEdges edges) {
    task.publish(topics.bulletins(), new Bulletin.Edges(edges));
  }

  private void onBulletin(Bulletin bulletin) {
    if (bulletin instanceof Bulletin.News news) {
      groups.onNotice(news.notice());
    } else if (bulletin instanceof Bulletin.Standing standing) {
      lineage.onStanding(standing);
    } else if (bulletin instanceof Bulletin.Edges edges) {
      lineage.onEdges(edges.edges());
    }
  }

  private void send() {
    // Recorded now, or an outage that began before the first news would be taken for no start at
    // all.
    memory.firstStart();
    groups.sealDue();
    queues.advance();
  }

  private void keepHouse() {
    lookout.tellPostponed();
    memory.forgetOld();
    lineage.forgetOld();
  }
}
