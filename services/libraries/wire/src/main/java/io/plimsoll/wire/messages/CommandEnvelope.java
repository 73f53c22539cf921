package io.plimsoll.wire.messages;

import static io.plimsoll.wire.mappings.AvroConversions.as;
import static io.plimsoll.wire.mappings.AvroConversions.each;
import static io.plimsoll.wire.mappings.AvroConversions.ifPresent;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.plimsoll.core.checks.Category;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.scans.Command;
import io.plimsoll.core.scans.DryRun;
import io.plimsoll.core.scans.Errand;
import io.plimsoll.core.scans.HistoryImport;
import io.plimsoll.core.scans.Load;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.core.scans.ScanRequest;
import io.plimsoll.core.scans.ValidationCommand;
import io.plimsoll.wire.avro.CommandKind;
import io.plimsoll.wire.avro.CommandMessage;
import io.plimsoll.wire.avro.ImportedDayMessage;
import io.plimsoll.wire.avro.TrialAim;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import io.plimsoll.wire.mappings.CheckMapping;
import io.plimsoll.wire.mappings.MeasurementMapping;
import io.plimsoll.wire.mappings.MonitorMapping;
import io.plimsoll.wire.mappings.SeriesMapping;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A command on its way to the planner.
 *
 * @param monitor the container's monitor as the sender knew it, so that the command never waits for
 *     it
 */
public record CommandEnvelope(Command command, @Nullable Monitor monitor) {
  public static final Codec<CommandEnvelope> CODEC =
      AvroCodecs.singleObject(CommandMessage.class)
          .mapped(CommandEnvelope::toAvro, CommandEnvelope::fromAvro);

  private CommandMessage toAvro() {
    CommandMessage.Builder message =
        CommandMessage.newBuilder()
            .setKind(as(CommandKind.class, command.kind()))
            .setScan(MeasurementMapping.toAvro(command.scan()))
            .setBusinessDate(command.businessDate())
            .setMonitor(ifPresent(monitor, MonitorMapping::toAvro));
    if (command instanceof Load load) {
      message
          .setOccurredAt(load.occurredAt())
          .setRowsWritten(load.rowsWritten())
          .setTotalRows(load.totalRows())
          .setBackfill(load.backfill());
    } else if (command instanceof ScanRequest scan) {
      message.setCategories(
          each(scan.categories(), it -> as(io.plimsoll.schemas.events.Category.class, it)));
    } else if (command instanceof ValidationCommand validation) {
      message
          .setSettings(MonitorMapping.toAvro(validation.settings()))
          .setSeries(each(validation.series(), SeriesMapping::toAvro))
          .setAim(as(TrialAim.class, validation.aim()));
    } else if (command instanceof DryRun dryRun) {
      message.setCheck(CheckMapping.toAvro(dryRun.check()));
    } else if (command instanceof HistoryImport history) {
      message.setDays(
          each(
              history.rowsByDay().entrySet(),
              day -> new ImportedDayMessage(day.getKey(), day.getValue())));
    }
    return message.build();
  }

  private static CommandEnvelope fromAvro(CommandMessage message) {
    Scan scan = MeasurementMapping.fromAvro(message.getScan());
    Command.Kind kind = as(Command.Kind.class, message.getKind());
    Command command =
        switch (kind) {
          case LOAD ->
              new Load(
                  scan,
                  requireNonNull(message.getOccurredAt()),
                  message.getBusinessDate(),
                  message.getRowsWritten(),
                  message.getTotalRows(),
                  message.getBackfill());
          case SCAN ->
              new ScanRequest(
                  scan,
                  message.getBusinessDate(),
                  Set.copyOf(each(message.getCategories(), it -> as(Category.class, it))));
          case TRIAL ->
              new ValidationCommand(
                  scan,
                  MonitorMapping.fromAvro(message.getSettings()),
                  each(message.getSeries(), SeriesMapping::fromAvro),
                  as(ValidationCommand.Aim.class, message.getAim()));
          case DRY_RUN ->
              new DryRun(
                  scan, message.getBusinessDate(), CheckMapping.fromAvro(message.getCheck()));
          case CYCLE, PROFILE, REBASELINE, BACKFILL, SYNC, ABORT -> new Errand(kind, scan);
          case IMPORT ->
              new HistoryImport(
                  scan,
                  new TreeMap<>(
                      message.getDays().stream()
                          .collect(
                              toMap(ImportedDayMessage::getDay, ImportedDayMessage::getRows))));
        };
    return new CommandEnvelope(command, ifPresent(message.getMonitor(), MonitorMapping::fromAvro));
  }
}
