package io.plimsoll.measurer.planner;

import static io.plimsoll.wire.mappings.AvroConversions.each;

import io.plimsoll.core.auto.ColumnReport;
import io.plimsoll.core.auto.ColumnState;
import io.plimsoll.core.auto.TableState;
import io.plimsoll.core.auto.guards.DayCounts;
import io.plimsoll.core.auto.guards.Deviation;
import io.plimsoll.core.auto.guards.StreamState;
import io.plimsoll.core.auto.guards.Totals;
import io.plimsoll.core.auto.rhythm.Arrival;
import io.plimsoll.core.auto.rhythm.Arrivals;
import io.plimsoll.core.auto.rhythm.DayBoundary;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.measurer.avro.ArrivalState;
import io.plimsoll.measurer.avro.LoadEndState;
import io.plimsoll.measurer.avro.StoredTableState;
import io.plimsoll.measurer.messages.TimelineMapping;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import io.plimsoll.wire.mappings.ValueMapping;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/** What {@code auto} remembers of a table, and the summary that the catalog was last sent. */
record StoredTable(TableState state, String summary, ColumnState columns) {
  static final Codec<StoredTable> CODEC =
      AvroCodecs.singleObject(StoredTableState.class)
          .mapped(StoredTable::toAvro, StoredTable::fromAvro);

  private StoredTableState toAvro() {
    DayCounts counts = state.counts();
    Arrivals arrivals = state.arrivals();
    StreamState stream = state.stream();
    Map<String, Long> since = new TreeMap<>();
    state.since().forEach((type, time) -> since.put(type.name(), time.toEpochMilli()));
    return new StoredTableState(
        summary,
        state.basis(),
        state.shape().name(),
        state.timeColumn(),
        state.whyNoColumn(),
        state.searchedAt(),
        state.readAt(),
        state.total(),
        TimelineMapping.toAvro(state.open()),
        TimelineMapping.toAvro(counts.days()),
        counts.keptFrom(),
        counts.older(),
        counts.expires(),
        counts.purges(),
        each(arrivals.all(), it -> new ArrivalState(it.day(), it.after(), it.by(), it.observed())),
        arrivals.reported(),
        arrivals.idleLoads(),
        arrivals.idleLoadsBefore(),
        arrivals.columnMisleads(),
        List.copyOf(stream.unfinishedDays()),
        stream.newest(),
        stream.spanFrom(),
        stream.silentHours(),
        TimelineMapping.toAvro(stream.delays()),
        state.boundary().hour(),
        state.boundary().restsBetweenLoads(),
        each(state.boundary().ends(), it -> new LoadEndState(it.newest(), it.rested())),
        TimelineMapping.toAvro(state.totals().accepted()),
        TimelineMapping.toAvro(state.totals().rejected()),
        since,
        state.acceptsNext(),
        state.totalsLag(),
        columns.basis(),
        columns.newest(),
        columns.newestRows(),
        columns.categories(),
        each(
            columns.report().addedTo(Reading.of(Instant.EPOCH, List.of())).values(),
            ValueMapping::toAvro));
  }

  private static StoredTable fromAvro(StoredTableState it) {
    Map<Deviation.Type, Instant> since = new EnumMap<>(Deviation.Type.class);
    it.getSince()
        .forEach(
            (type, millis) ->
                since.put(Deviation.Type.valueOf(type), Instant.ofEpochMilli(millis)));
    return new StoredTable(
        new TableState(
            it.getBasis(),
            TableState.Shape.valueOf(it.getShape()),
            it.getTimeColumn(),
            it.getWhyNoColumn(),
            it.getSearchedAt(),
            it.getReadAt(),
            it.getTotal(),
            TimelineMapping.fromAvro(it.getOpenDays()),
            new DayCounts(
                TimelineMapping.fromAvro(it.getDays()),
                it.getKeptFrom(),
                it.getOlder(),
                it.getExpires(),
                it.getPurges()),
            new Arrivals(
                each(
                    it.getArrivals(),
                    one ->
                        new Arrival(one.getDay(), one.getAfter(), one.getBy(), one.getObserved())),
                it.getReported(),
                it.getIdleLoads(),
                it.getIdleLoadsBefore(),
                it.getColumnMisleads()),
            new StreamState(
                new TreeSet<>(it.getUnfinishedDays()),
                it.getNewest(),
                it.getSpanFrom(),
                it.getSilentHours(),
                TimelineMapping.fromAvro(it.getDelays())),
            new DayBoundary(
                it.getDayEndHour(),
                it.getRestsBetweenLoads(),
                each(
                    it.getLoadEnds(),
                    end -> new DayBoundary.End(end.getNewest(), end.getRested()))),
            new Totals(
                TimelineMapping.fromAvro(it.getAcceptedTotals()),
                TimelineMapping.fromAvro(it.getRejectedTotals())),
            since,
            it.getAcceptsNext(),
            it.getTotalsLag()),
        it.getSummary(),
        new ColumnState(
            it.getColumnsBasis(),
            it.getColumnsNewest(),
            it.getColumnsNewestRows(),
            Map.copyOf(it.getCategories()),
            ColumnReport.in(
                Reading.of(Instant.EPOCH, each(it.getColumnReport(), ValueMapping::fromAvro)))));
  }
}
