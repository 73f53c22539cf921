package io.plimsoll.measurer.messages;

import io.plimsoll.core.containers.Commit;
import io.plimsoll.core.containers.CommitPage;
import io.plimsoll.measurer.avro.CommitMessage;
import io.plimsoll.measurer.avro.CommitPageMessage;

/** A table's commits, to and from Avro. */
final class CommitMapping {
  private CommitMapping() {}

  static CommitPageMessage toAvro(CommitPage page) {
    return new CommitPageMessage(
        page.commits().stream()
            .map(it -> new CommitMessage(it.id(), it.committedAt(), it.rowsAdded()))
            .toList(),
        page.cursor());
  }

  static CommitPage fromAvro(CommitPageMessage page) {
    return new CommitPage(
        page.getCommits().stream()
            .map(it -> new Commit(it.getId(), it.getCommittedAt(), it.getRowsAdded()))
            .toList(),
        page.getCursor());
  }
}
