package io.plimsoll.wire.mappings;

import static io.plimsoll.wire.mappings.AvroConversions.each;
import static io.plimsoll.wire.mappings.AvroConversions.ifPresent;

import io.plimsoll.core.containers.ContainerDescription;
import io.plimsoll.core.containers.SyncPage;
import io.plimsoll.core.input.Labelled;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.wire.avro.ColumnMessage;
import io.plimsoll.wire.avro.DescriptionMessage;
import io.plimsoll.wire.avro.PageMessage;
import io.plimsoll.wire.avro.ReadingMessage;
import io.plimsoll.wire.avro.StatisticsMessage;

/** What workers find: readings, and descriptions of containers. */
public final class InspectionMapping {
  private InspectionMapping() {}

  public static ReadingMessage toAvro(Reading reading) {
    return new ReadingMessage(
        reading.takenAt(),
        each(reading.values(), ValueMapping::toAvro),
        each(reading.gaps(), ValueMapping::toAvro),
        reading.error());
  }

  public static DescriptionMessage toAvro(ContainerDescription description) {
    return new DescriptionMessage(
        description.name(),
        description.kind().label(),
        each(description.columns(), InspectionMapping::toAvro));
  }

  public static PageMessage toAvro(SyncPage page) {
    return new PageMessage(
        each(page.containers(), InspectionMapping::toAvro), page.done(), page.total());
  }

  private static ColumnMessage toAvro(ContainerDescription.Column column) {
    return new ColumnMessage(
        column.name(),
        column.type(),
        ifPresent(
            column.statistics(),
            it ->
                new StatisticsMessage(
                    it.nullCount(), it.distinctCount(), it.min(), it.max(), it.mean())));
  }

  public static Reading fromAvro(ReadingMessage reading) {
    return new Reading(
        reading.getTakenAt(),
        each(reading.getValues(), ValueMapping::fromAvro),
        each(reading.getGaps(), ValueMapping::fromAvro),
        reading.getError());
  }

  public static ContainerDescription fromAvro(DescriptionMessage description) {
    return new ContainerDescription(
        description.getName(),
        Labelled.parse("kind", description.getKind(), ContainerDescription.Kind.class),
        each(description.getColumns(), InspectionMapping::fromAvro));
  }

  public static SyncPage fromAvro(PageMessage page) {
    return new SyncPage(
        each(page.getContainers(), InspectionMapping::fromAvro), page.getDone(), page.getTotal());
  }

  private static ContainerDescription.Column fromAvro(ColumnMessage column) {
    return new ContainerDescription.Column(
        column.getName(),
        column.getType(),
        ifPresent(
            column.getStatistics(),
            it ->
                new ContainerDescription.Statistics(
                    it.getNullCount(),
                    it.getDistinctCount(),
                    it.getMin(),
                    it.getMax(),
                    it.getMean())));
  }
}
