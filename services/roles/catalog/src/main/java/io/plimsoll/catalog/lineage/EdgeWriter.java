package io.plimsoll.catalog.lineage;

import io.plimsoll.catalog.database.Outbox;
import io.plimsoll.catalog.names.ContainerNames;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.NameLookup;
import io.plimsoll.wire.messages.LineageEdges;
import io.plimsoll.wire.topics.Topic;
import java.util.List;
import org.jdbi.v3.core.Handle;

/**
 * Stores edges under the containers that their names mean. Only the catalog can tell which those
 * are, so where a name differs it publishes a correction for the notifier.
 */
public record EdgeWriter(Handle handle, ContainerNames names, Topic<LineageEdges> topic) {
  public void store(LineageEdges written) {
    if (written.isCorrection()) {
      return;
    }
    ContainerName output = names.lastMeasured(handle, written.output());
    List<ContainerName> inputs =
        written.inputs().stream()
            .map(it -> names.lastMeasured(handle, it))
            .filter(it -> !it.equals(output))
            .distinct()
            .toList();
    LineageEdges meant = new LineageEdges(output, written.job(), inputs, written.seenAt());
    new LineageRows(handle).save(meant);
    if (!meant.equals(written)) {
      correct(written, output, inputs);
    }
  }

  /** Edges can come before the answer that says which container their names mean. */
  public void onLookup(NameLookup lookup) {
    LineageRows rows = new LineageRows(handle);
    for (ContainerName written : rows.linked(lookup)) {
      ContainerName meant = names.lastMeasured(handle, written);
      if (!meant.equals(written)) {
        List<LineageEdges> jobs = rows.jobsTouching(written);
        rows.rename(written, meant);
        for (LineageEdges job : jobs) {
          ContainerName output = job.output().equals(written) ? meant : job.output();
          correct(job, output, rows.inputsOf(output, job.job()));
        }
      }
    }
  }

  private void correct(LineageEdges written, ContainerName output, List<ContainerName> inputs) {
    Outbox.add(
        handle,
        topic,
        new LineageEdges(output, written.job(), inputs, written.seenAt(), written.output()));
  }
}
