package io.plimsoll.core.containers;

import java.util.List;

/**
 * What is new in a table's log.
 *
 * @param commits oldest first, and at most {@link #MAX_COMMITS}
 * @param cursor from where to read the log next time. Only the datastore knows what it means.
 */
public record CommitPage(List<Commit> commits, String cursor) {
  public static final int MAX_COMMITS = 100;

  public CommitPage {
    commits = List.copyOf(commits);
  }
}
