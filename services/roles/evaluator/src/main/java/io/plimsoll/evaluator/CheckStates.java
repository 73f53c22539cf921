package io.plimsoll.evaluator;

import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.evaluator.state.CheckState;
import io.plimsoll.runtime.streams.StoreDefinition;
import io.plimsoll.runtime.streams.TypedStore;
import io.plimsoll.wire.codecs.Keys;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Where the checks of one container stand. A check whose filter reads one business date stands
 * apart on each date, and is remembered there only while it has an open anomaly.
 */
final class CheckStates {
  static final StoreDefinition<List<CheckState>> STORE =
      new StoreDefinition<>("standings", CheckState.CODEC);

  private static final String UNDATED = "-";

  private final TypedStore<List<CheckState>> store;
  private final ContainerName container;

  /** What has been read, by key and then by check. */
  private final Map<String, Map<Long, CheckState>> read = new HashMap<>();

  CheckStates(TypedStore<List<CheckState>> store, ContainerName container) {
    this.store = store;
    this.container = container;
  }

  CheckState of(long checkId, @Nullable LocalDate businessDate) {
    return on(businessDate).getOrDefault(checkId, CheckState.unjudged(checkId));
  }

  void set(CheckState checkState, @Nullable LocalDate businessDate) {
    if (businessDate != null && checkState.openAnomalyId() == null) {
      on(businessDate).remove(checkState.checkId());
    } else {
      on(businessDate).put(checkState.checkId(), checkState);
    }
  }

  /** Takes out, and returns, the states on any date that meet the condition. */
  List<CheckState> removeIf(Predicate<CheckState> condition) {
    List<CheckState> removed = new ArrayList<>();
    for (TypedStore.Entry<List<CheckState>> entry :
        store.first(Keys.prefix(container), Integer.MAX_VALUE)) {
      for (CheckState checkState : entry.value().stream().filter(condition).toList()) {
        removed.add(checkState);
        at(entry.key()).remove(checkState.checkId());
      }
    }
    return removed;
  }

  void save() {
    read.forEach(
        (key, byCheck) -> {
          if (byCheck.isEmpty()) {
            store.delete(key);
          } else {
            store.put(key, List.copyOf(byCheck.values()));
          }
        });
  }

  private Map<Long, CheckState> on(@Nullable LocalDate businessDate) {
    return at(Keys.of(container, businessDate == null ? UNDATED : businessDate));
  }

  private Map<Long, CheckState> at(String key) {
    return read.computeIfAbsent(
        key,
        unread -> {
          Map<Long, CheckState> byCheck = new LinkedHashMap<>();
          store.get(key).orElse(List.of()).forEach(it -> byCheck.put(it.checkId(), it));
          return byCheck;
        });
  }
}
