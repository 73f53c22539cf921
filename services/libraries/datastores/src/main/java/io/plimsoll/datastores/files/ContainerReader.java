package io.plimsoll.datastores.files;

import io.plimsoll.core.columns.ProfileQuery;
import io.plimsoll.core.columns.ProfileResult;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.ReadingRequest;
import io.plimsoll.core.schema.SchemaColumn;
import io.plimsoll.core.timeline.TimelineRequest;
import io.plimsoll.datastores.ReadResult;
import io.plimsoll.datastores.TimelineResult;
import io.plimsoll.datastores.aggregates.AggregateReader;
import io.plimsoll.datastores.aggregates.SourceProfiler;
import java.io.IOException;
import java.util.List;

/** Takes one reading of one container in a folder. */
interface ContainerReader {
  Reading read(ReadingRequest request, AggregateReader.Work work) throws IOException;

  TimelineResult timeline(TimelineRequest request) throws IOException;

  ProfileResult profileDays(ProfileQuery days, boolean listsValues) throws IOException;

  ReadResult inspect(SourceProfiler profiler) throws IOException;

  List<SchemaColumn> schema() throws IOException;
}
