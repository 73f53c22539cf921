package io.plimsoll.acceptance.cluster;

import static io.plimsoll.acceptance.fixture.Waiting.waitFor;

import io.plimsoll.acceptance.fixture.Api;
import io.plimsoll.testing.TestDatabase;
import java.sql.Connection;
import java.sql.Statement;

/**
 * Views of one row whose queries do not end, and take no lock that a time limit would notice, until
 * they are released.
 */
final class HungTables implements AutoCloseable {
  private final TestDatabase database;

  HungTables(TestDatabase database) {
    this.database = database;
    database.execute(
        "CREATE SEQUENCE release",
        """
        CREATE FUNCTION hang() RETURNS SETOF int LANGUAGE plpgsql AS $$ BEGIN
          WHILE pg_sequence_last_value('public.release') IS NULL LOOP PERFORM pg_sleep(0.2); END LOOP;
          RETURN NEXT 1;
        END $$
        """,
        "GRANT SELECT ON release TO PUBLIC");
  }

  /** Makes another, and gives its name. */
  String create() {
    String name = "public." + Api.uniqueName();
    database.execute("CREATE VIEW " + name + " AS SELECT * FROM public.hang()");
    return name;
  }

  void awaitQuery() {
    waitFor("a query to hang")
        .until(
            () -> {
              try (Connection connection = database.connectAsOwner();
                  Statement statement = connection.createStatement()) {
                return statement
                    .executeQuery(
                        "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'")
                    .next();
              }
            });
  }

  /** A sequence, unlike a row, is seen to change from inside any transaction. */
  void release() {
    database.execute("SELECT nextval('release')");
  }

  @Override
  public void close() {
    release();
  }
}
