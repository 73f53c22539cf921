package io.plimsoll.notifier.formats;

import io.plimsoll.core.notices.Notice;
import java.net.URI;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The console's pages.
 *
 * @param console null if nobody has said where it is; messages then have no links
 */
public record ConsoleLinks(@Nullable URI console) {

  /** The page with the notice's chart. */
  Optional<String> of(Notice notice) {
    if (notice.anomalyId() != null) {
      return page("/anomalies/" + notice.anomalyId());
    }
    return page(notice.containerId() == null ? "/" : "/containers/" + notice.containerId());
  }

  Optional<String> page(String path) {
    return Optional.ofNullable(console).map(it -> it + path);
  }
}
