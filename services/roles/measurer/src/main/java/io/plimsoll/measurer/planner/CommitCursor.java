package io.plimsoll.measurer.planner;

import io.plimsoll.measurer.avro.CommitCursorState;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How far a table's log has been read.
 *
 * @param position as the datastore gave it
 * @param awaitsReports whether its pipeline is expected to report the next load itself
 * @param reportedAt set while the commits of a load that was reported have yet to be passed over
 * @param heldSince when a commit was first found that waits for its report, or for rows
 */
record CommitCursor(
    String position,
    boolean awaitsReports,
    @Nullable Instant reportedAt,
    @Nullable Instant heldSince) {
  static final Codec<CommitCursor> CODEC =
      AvroCodecs.singleObject(CommitCursorState.class)
          .mapped(
              it ->
                  new CommitCursorState(it.position, it.awaitsReports, it.reportedAt, it.heldSince),
              it ->
                  new CommitCursor(
                      it.getPosition(),
                      it.getAwaitsReports(),
                      it.getReportedAt(),
                      it.getHeldSince()));

  static CommitCursor at(String position, boolean awaitsReports) {
    return new CommitCursor(position, awaitsReports, null, null);
  }
}
