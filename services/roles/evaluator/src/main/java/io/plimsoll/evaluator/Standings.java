package io.plimsoll.evaluator;

import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.runtime.streams.Store;
import io.plimsoll.runtime.streams.StoreDefinition;
import io.plimsoll.wire.stores.Standing;
import io.plimsoll.wire.topics.Keys;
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
final class Standings {
  static final StoreDefinition<List<Standing>> STORE =
      new StoreDefinition<>("standings", Standing.CODEC);

  private static final String UNDATED = "-";

  private final Store<List<Standing>> store;
  private final ContainerName container;

  /** What has been read, by key and then by check. */
  private final Map<String, Map<Long, Standing>> read = new HashMap<>();

  Standings(Store<List<Standing>> store, ContainerName container) {
    this.store = store;
    this.container = container;
  }

  Standing of(long checkId, @Nullable LocalDate businessDate) {
    return on(businessDate).getOrDefault(checkId, Standing.unjudged(checkId));
  }

  void set(Standing standing, @Nullable LocalDate businessDate) {
    if (businessDate != null && standing.openAnomalyId() == null) {
      on(businessDate).remove(standing.checkId());
    } else {
      on(businessDate).put(standing.checkId(), standing);
    }
  }

  /** Takes out, and returns, the standings on any date that meet the condition. */
  List<Standing> removeIf(Predicate<Standing> condition) {
    List<Standing> removed = new ArrayList<>();
    for (Store.Entry<List<Standing>> entry :
        store.first(Keys.prefix(container), Integer.MAX_VALUE)) {
      for (Standing standing : entry.value().stream().filter(condition).toList()) {
        removed.add(standing);
        at(entry.key()).remove(standing.checkId());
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

  private Map<Long, Standing> on(@Nullable LocalDate businessDate) {
    return at(Keys.of(container, businessDate == null ? UNDATED : businessDate));
  }

  private Map<Long, Standing> at(String key) {
    return read.computeIfAbsent(
        key,
        unread -> {
          Map<Long, Standing> byCheck = new LinkedHashMap<>();
          store.get(key).orElse(List.of()).forEach(it -> byCheck.put(it.checkId(), it));
          return byCheck;
        });
  }
}
