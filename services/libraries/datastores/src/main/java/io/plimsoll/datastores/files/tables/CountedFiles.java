package io.plimsoll.datastores.files.tables;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.plimsoll.datastores.aggregates.timeline.PartCounts;
import io.plimsoll.datastores.aggregates.timeline.RowParts;
import io.plimsoll.datastores.tables.TableColumn;
import io.plimsoll.datastores.tables.TableFile;
import java.io.IOException;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the rows by day and hour of a datastore's table files. A file never changes, so after a
 * commit only the files that it added are read, and those that were counted together with one that
 * it removed or deleted from.
 */
public final class CountedFiles {
  private static final int FILES_IN_A_BATCH = 200;

  /** Files and counts, at about 100 bytes each. */
  private static final int MAX_WEIGHT = 400_000;

  /**
   * A time column of a table.
   *
   * @param columns the one that it is, or that holds it
   */
  public record Key(String table, String timeColumn, List<TableColumn> columns, ZoneId zone) {}

  /** All else that decides what a pass over a file gives. */
  public record Method(
      boolean takesNumbers, @Nullable String loadColumn, List<TableColumn> columns) {}

  private record Batch(List<TableFile> files, PartCounts counts) {}

  private record Counted(Method method, List<Batch> batches) {
    int weight() {
      return batches.stream().mapToInt(it -> it.files().size() + it.counts().size()).sum();
    }
  }

  private final Cache<Key, Counted> known =
      Caffeine.newBuilder()
          .maximumWeight(MAX_WEIGHT)
          .<Key, Counted>weigher((key, counted) -> 1 + counted.weight())
          .softValues()
          .build();

  /**
   * The counts of all of a table's files. Those that are not known come from passes over its view.
   */
  public List<PartCounts> count(
      TableRows table, Key key, Method method, LocalDate today, RowParts.Pass pass)
      throws IOException, SQLException {
    List<TableFile> files = table.snapshot().files();
    Map<TableFile, Integer> uncounted = new HashMap<>(2 * files.size());
    files.forEach(file -> uncounted.merge(file, 1, Integer::sum));
    List<Batch> batches = new ArrayList<>();
    Counted earlier = known.getIfPresent(key);
    if (earlier != null && earlier.method().equals(method)) {
      for (Batch batch : earlier.batches()) {
        if (batch.counts().holdsOn(today) && takeAll(batch.files(), uncounted)) {
          batches.add(batch);
        }
      }
    }
    List<TableFile> left = new ArrayList<>();
    for (TableFile file : files) {
      if (uncounted.merge(file, -1, Integer::sum) >= 0) {
        left.add(file);
      }
    }
    try {
      for (int from = 0; from < left.size(); from += FILES_IN_A_BATCH) {
        List<TableFile> some =
            List.copyOf(left.subList(from, Math.min(left.size(), from + FILES_IN_A_BATCH)));
        table.show(some, method.columns());
        batches.add(new Batch(some, pass.run()));
      }
    } finally {
      known.put(key, new Counted(method, List.copyOf(batches)));
    }
    return batches.stream().map(Batch::counts).toList();
  }

  /** The files, but for those that are known to have no row from one day through another. */
  public List<TableFile> mayHaveRows(
      List<TableFile> files, Key key, LocalDate first, LocalDate last, LocalDate today) {
    Counted counted = known.getIfPresent(key);
    Set<TableFile> without = new HashSet<>(2 * files.size());
    for (Batch batch : counted == null ? List.<Batch>of() : counted.batches()) {
      if (batch.counts().holdsOn(today) && !batch.counts().hasRowsBetween(first, last)) {
        without.addAll(batch.files());
      }
    }
    return files.stream().filter(file -> !without.contains(file)).toList();
  }

  /** Takes all of the files or none. A table may list a file more than once. */
  private static boolean takeAll(List<TableFile> files, Map<TableFile, Integer> available) {
    boolean enough = true;
    for (TableFile file : files) {
      enough &= available.merge(file, -1, Integer::sum) >= 0;
    }
    if (!enough) {
      files.forEach(file -> available.merge(file, 1, Integer::sum));
    }
    return enough;
  }
}
