package io.plimsoll.wire.mappings;

import static io.plimsoll.wire.mappings.AvroConversions.each;

import io.plimsoll.core.checks.Revision;
import io.plimsoll.core.containers.ContainerMetadata;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.ContainerSettings;
import io.plimsoll.core.containers.CountSource;
import io.plimsoll.core.containers.FileFormat;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.containers.OtherContainers;
import io.plimsoll.core.containers.QuietPeriod;
import io.plimsoll.core.containers.Tracking;
import io.plimsoll.core.input.Labelled;
import io.plimsoll.core.input.Times;
import io.plimsoll.core.input.UserSql;
import io.plimsoll.core.spelling.DecimalMark;
import io.plimsoll.core.spelling.TimeFormat;
import io.plimsoll.wire.avro.FileFormatMessage;
import io.plimsoll.wire.avro.MonitorMessage;
import io.plimsoll.wire.avro.OtherContainerMessage;
import io.plimsoll.wire.avro.QuietPeriodMessage;
import io.plimsoll.wire.avro.SettingsMessage;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Monitors, and the settings in them. */
public final class MonitorMapping {
  /** Each role reads every monitor, and some read it again for each record of its container. */
  public static final Codec<Monitor> CODEC =
      AvroCodecs.singleObject(MonitorMessage.class)
          .mapped(MonitorMapping::toAvro, MonitorMapping::fromAvro)
          .caching(1024 * 1024);

  private MonitorMapping() {}

  public static MonitorMessage toAvro(Monitor monitor) {
    return new MonitorMessage(
        monitor.container().datastore(),
        monitor.container().name(),
        monitor.revision().number(),
        toAvro(monitor.settings()),
        each(monitor.checks(), CheckMapping::toAvro),
        monitor.draftCheckIds(),
        each(
            monitor.quietPeriods(),
            it ->
                new QuietPeriodMessage(
                    AvroConversions.ifPresent(it.dates(), MeasurementMapping::toAvro),
                    it.holidays())),
        toAvro(monitor.others()),
        monitor.snoozedUntil(),
        monitor.deletion().number());
  }

  public static List<OtherContainerMessage> toAvro(OtherContainers others) {
    return each(
        others.settings().entrySet(),
        it ->
            new OtherContainerMessage(
                it.getKey().datastore(), it.getKey().name(), toAvro(it.getValue())));
  }

  public static SettingsMessage toAvro(ContainerSettings settings) {
    return SettingsMessage.newBuilder()
        .setVolumeTracking(settings.volume().on())
        .setAiVolumetricChecks(settings.volume().learnsChecks())
        .setFreshnessTracking(settings.freshness().on())
        .setAiFreshnessChecks(settings.freshness().learnsChecks())
        .setScanOnLoad(settings.scanOnLoad())
        .setTimeZone(settings.timeZone().getId())
        .setCount(settings.count().label())
        .setFreshnessColumn(settings.freshnessColumn())
        .setTimeColumn(settings.timeColumn())
        .setSchedule(settings.schedule())
        .setQuery(settings.query())
        .setFileFormat(settings.fileFormat().isSet() ? toAvro(settings.fileFormat()) : null)
        .build();
  }

  public static Monitor fromAvro(MonitorMessage monitor) {
    return new Monitor(
        new ContainerName(monitor.getDatastore(), monitor.getContainer()),
        new Revision(monitor.getRevision()),
        fromAvro(monitor.getSettings()),
        each(monitor.getChecks(), CheckMapping::fromAvro),
        monitor.getDraftCheckIds(),
        each(
            monitor.getQuietPeriods(),
            it ->
                new QuietPeriod(
                    AvroConversions.ifPresent(it.getDates(), MeasurementMapping::fromAvro),
                    it.getHolidays())),
        fromAvro(monitor.getOthers()),
        monitor.getSnoozedUntil(),
        new Revision(monitor.getDeletion()));
  }

  public static OtherContainers fromAvro(List<OtherContainerMessage> others) {
    Map<ContainerName, ContainerSettings> settings = new HashMap<>();
    others.forEach(
        it ->
            settings.put(
                new ContainerName(it.getDatastore(), it.getContainer()),
                fromAvro(it.getSettings())));
    return new OtherContainers(settings);
  }

  public static ContainerSettings fromAvro(SettingsMessage settings) {
    return new ContainerSettings(
        new Tracking(settings.getVolumeTracking(), settings.getAiVolumetricChecks()),
        new Tracking(settings.getFreshnessTracking(), settings.getAiFreshnessChecks()),
        settings.getScanOnLoad(),
        Times.parseZone("time_zone", settings.getTimeZone()),
        Labelled.parse("count", settings.getCount(), CountSource.class),
        settings.getFreshnessColumn(),
        settings.getTimeColumn(),
        settings.getSchedule(),
        AvroConversions.ifPresent(settings.getQuery(), query -> UserSql.query("query", query)),
        settings.getFileFormat() == null ? FileFormat.NONE : fromAvro(settings.getFileFormat()),
        ContainerMetadata.NONE);
  }

  private static FileFormatMessage toAvro(FileFormat format) {
    return new FileFormatMessage(
        format.type(),
        format.header(),
        format.headerRow(),
        format.columns(),
        format.delimiter(),
        format.quote(),
        format.encoding(),
        format.nulls(),
        AvroConversions.ifPresent(format.decimalMark(), DecimalMark::name),
        AvroConversions.ifPresent(format.timeFormat(), TimeFormat::text));
  }

  private static FileFormat fromAvro(FileFormatMessage format) {
    return new FileFormat(
        format.getType(),
        format.getHeader(),
        format.getHeaderRow(),
        List.copyOf(format.getColumns()),
        format.getDelimiter(),
        format.getQuote(),
        format.getEncoding(),
        AvroConversions.ifPresent(format.getNulls(), List::copyOf),
        AvroConversions.ifPresent(format.getDecimalMark(), DecimalMark::valueOf),
        AvroConversions.ifPresent(
            format.getTimeFormat(), it -> TimeFormat.parse("time_format", it)));
  }
}
