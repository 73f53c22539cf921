package io.plimsoll.evaluator;

import io.plimsoll.runtime.streams.BackupPolicy;
import io.plimsoll.runtime.streams.StoreDefinition;
import java.util.Set;

/**
 * A backup holds all the evaluator's stores but those of work in hand and of what follows from
 * history.
 */
final class EvaluatorBackupPolicy implements BackupPolicy {
  private static final Set<StoreDefinition<?>> LEFT_OUT =
      Set.of(
          TrainingCoordinator.CONTAINERS,
          TrainingCoordinator.FORECASTS,
          WaitingRecords.RECORDS,
          WaitingRecords.HEADS,
          WaitingRecords.TAILS);

  @Override
  public boolean includes(StoreDefinition<?> store) {
    return !LEFT_OUT.contains(store);
  }

  @Override
  public boolean isRetired(String store) {
    return store.equals("outlooks");
  }
}
