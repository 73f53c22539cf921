package io.plimsoll.acceptance.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Unchecked;
import io.plimsoll.testing.TestDatabase;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;

/** Tables of one size in a database, and the plainest way to count them. */
record ManyTables(TestDatabase database, List<String> names, int rows) {
  static ManyTables create(TestDatabase database, int tables, int rows) {
    List<String> names = IntStream.range(0, tables).mapToObj(n -> "public.table_" + n).toList();
    database.execute("CREATE TABLE pattern AS SELECT generate_series(1, " + rows + ") AS id");
    // Autovacuum would otherwise work through them while the clock runs.
    database.execute(
        names.stream()
            .map(
                "CREATE UNLOGGED TABLE %s WITH (autovacuum_enabled = off) AS TABLE pattern"
                    ::formatted)
            .toArray(String[]::new));
    database.execute("DROP TABLE pattern");
    return new ManyTables(database, names, rows);
  }

  /** Counts each table once, on this many connections, and gives the sum. */
  long countAll(int connections) {
    Queue<String> waiting = new ConcurrentLinkedQueue<>(names);
    Callable<Long> loop = () -> count(waiting);
    ExecutorService threads = Executors.newFixedThreadPool(connections);
    try {
      long sum =
          Unchecked.get(() -> threads.invokeAll(Collections.nCopies(connections, loop))).stream()
              .mapToLong(part -> Unchecked.get(part::get))
              .sum();
      assertThat(sum).isEqualTo((long) names.size() * rows);
      return sum;
    } finally {
      threads.shutdown();
    }
  }

  private long count(Queue<String> waiting) throws SQLException {
    long sum = 0;
    try (Connection connection =
            DriverManager.getConnection(
                database.url(), database.readerName(), database.readerPassword());
        Statement statement = connection.createStatement()) {
      for (String table = waiting.poll(); table != null; table = waiting.poll()) {
        try (ResultSet row = statement.executeQuery("SELECT count(*) FROM " + table)) {
          row.next();
          sum += row.getLong(1);
        }
      }
    }
    return sum;
  }
}
