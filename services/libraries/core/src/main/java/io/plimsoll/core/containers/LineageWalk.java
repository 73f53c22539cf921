package io.plimsoll.core.containers;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Follows lineage in one direction. Cycles are allowed.
 *
 * @param next the containers one edge away from a container
 */
public record LineageWalk(Function<ContainerName, List<ContainerName>> next) {
  /** How many containers one walk visits, so that no graph can stall its caller. */
  public static final int MAX_VISITED = 5_000;

  /** How often the search for a cause goes on from the one that it has found. */
  private static final int MAX_STEPS = 10;

  /** All that can be reached from a container, nearest first, with the fewest edges to each. */
  public Map<ContainerName, Integer> from(ContainerName start) {
    Map<ContainerName, Integer> distances = new LinkedHashMap<>();
    List<ContainerName> level = List.of(start);
    for (int distance = 1; !level.isEmpty(); distance++) {
      List<ContainerName> found = new ArrayList<>();
      for (int at = 0; at < level.size() && distances.size() < MAX_VISITED; at++) {
        for (ContainerName reached : next.apply(level.get(at))) {
          if (!reached.equals(start) && distances.putIfAbsent(reached, distance) == null) {
            found.add(reached);
          }
        }
      }
      level = found;
    }
    return distances;
  }

  /**
   * The furthest container that is failing; of several, the first by name. A shortcut can make the
   * source look near, so the search goes on from the one found while any fails beyond it.
   */
  public Optional<ContainerName> furthest(ContainerName start, Predicate<ContainerName> failing) {
    List<ContainerName> path = new ArrayList<>(List.of(start));
    while (path.size() <= MAX_STEPS) {
      Optional<ContainerName> beyond =
          from(path.get(path.size() - 1)).entrySet().stream()
              .filter(it -> !path.contains(it.getKey()) && failing.test(it.getKey()))
              .min(
                  Map.Entry.<ContainerName, Integer>comparingByValue()
                      .reversed()
                      .thenComparing(it -> it.getKey().toString()))
              .map(Map.Entry::getKey);
      if (beyond.isEmpty()) {
        break;
      }
      path.add(beyond.get());
    }
    return path.size() == 1 ? Optional.empty() : Optional.of(path.get(path.size() - 1));
  }
}
