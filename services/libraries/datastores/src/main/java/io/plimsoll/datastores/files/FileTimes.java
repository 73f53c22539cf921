package io.plimsoll.datastores.files;

import io.plimsoll.core.history.Series;
import io.plimsoll.core.input.Times;
import io.plimsoll.core.scans.Gap;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.ValueSource;
import io.plimsoll.datastores.files.formats.DataFile;
import io.plimsoll.datastores.files.formats.FileText;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** What the storage says about a container's last modification. */
final class FileTimes {
  private FileTimes() {}

  static Reading addTo(Reading reading, List<DataFile> files) throws IOException {
    Instant limit = reading.takenAt().plus(Times.CLOCK_SKEW);
    List<Instant> usable = new ArrayList<>();
    for (DataFile file : files) {
      FileText.stopIfInterrupted();
      Instant modified = file.stored().lastModified();
      if (!modified.isAfter(limit)) {
        usable.add(modified);
      }
    }
    if (usable.isEmpty()) {
      return reading.with(
          Gap.noData(
              Series.STALENESS,
              "Every file's modification time is over five minutes ahead. Check the clock of the"
                  + " machine that wrote them."));
    }
    return reading.with(
        MeasuredValue.staleness(
            Collections.max(usable),
            reading.takenAt(),
            ValueSource.FILE_TIME,
            files.size() - usable.size()));
  }
}
