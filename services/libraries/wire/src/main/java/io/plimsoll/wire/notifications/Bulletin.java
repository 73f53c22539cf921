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
public sealed interface Bulletin {
  Codec<Bulletin> CODEC =
      AvroCodecs.singleObject(BulletinMessage.class).mapped(Bulletin::toAvro, Bulletin::fromAvro);

  /** Something that people may want to hear of. */
  record News(Notice notice) implements Bulletin {}

  /** A container has got its first trouble, or lost its last. */
  record Standing(ContainerName container, boolean failing) implements Bulletin {}

  /** A job's inputs have changed. */
  record Edges(LineageEdges edges) implements Bulletin {}

  private static BulletinMessage toAvro(Bulletin bulletin) {
    BulletinMessage.Builder message = BulletinMessage.newBuilder();
    if (bulletin instanceof News news) {
      message.setKind(BulletinKind.NEWS).setNotice(NoticeMapping.toAvro(news.notice()));
    } else if (bulletin instanceof Standing standing) {
      message
          .setKind(BulletinKind.STANDING)
          .setContainer(ContainerMapping.toAvro(standing.container()))
          .setFailing(standing.failing());
    } else if (bulletin instanceof Edges edges) {
      message.setKind(BulletinKind.EDGES).setEdges(edges.edges().toAvro());
    }
    return message.build();
  }

  private static Bulletin fromAvro(BulletinMessage message) {
    return switch (message.getKind()) {
      case NEWS -> new News(NoticeMapping.fromAvro(message.getNotice()));
      case STANDING ->
          new Standing(ContainerMapping.fromAvro(message.getContainer()), message.getFailing());
      case EDGES -> new Edges(LineageEdges.fromAvro(message.getEdges()));
      case UNKNOWN -> throw new InvalidInputException("kind", "is unknown to this release");
    };
  }
}
