package io.plimsoll.wire.notifications;

import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.notices.Notice;
import io.plimsoll.wire.avro.BulletinKind;
import io.plimsoll.wire.avro.BulletinMessage;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import io.plimsoll.wire.mappings.ContainerMapping;
import io.plimsoll.wire.messages.LineageEdges;

/** What the task of a container tells the one task that writes messages. */
public sealed interface NotifierEvent {
  Codec<NotifierEvent> CODEC =
      AvroCodecs.singleObject(BulletinMessage.class)
          .mapped(NotifierEvent::toAvro, NotifierEvent::fromAvro);

  /** Something that people may want to hear of. */
  record NewNotice(Notice notice) implements NotifierEvent {}

  /** A container has got its first trouble, or lost its last. */
  record FailingState(ContainerName container, boolean failing) implements NotifierEvent {}

  /** A job's inputs have changed. */
  record Edges(LineageEdges edges) implements NotifierEvent {}

  private static BulletinMessage toAvro(NotifierEvent notifierEvent) {
    BulletinMessage.Builder message = BulletinMessage.newBuilder();
    if (notifierEvent instanceof NewNotice newNotice) {
      message.setKind(BulletinKind.NEWS).setNotice(NoticeMapping.toAvro(newNotice.notice()));
    } else if (notifierEvent instanceof FailingState failingState) {
      message
          .setKind(BulletinKind.STANDING)
          .setContainer(ContainerMapping.toAvro(failingState.container()))
          .setFailing(failingState.failing());
    } else if (notifierEvent instanceof Edges edges) {
      message.setKind(BulletinKind.EDGES).setEdges(edges.edges().toAvro());
    }
    return message.build();
  }

  private static NotifierEvent fromAvro(BulletinMessage message) {
    return switch (message.getKind()) {
      case NEWS -> new NewNotice(NoticeMapping.fromAvro(message.getNotice()));
      case STANDING ->
          new FailingState(ContainerMapping.fromAvro(message.getContainer()), message.getFailing());
      case EDGES -> new Edges(LineageEdges.fromAvro(message.getEdges()));
      case UNKNOWN -> throw new InvalidInputException("kind", "is unknown to this release");
    };
  }
}
