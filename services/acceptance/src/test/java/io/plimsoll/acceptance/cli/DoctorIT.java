package io.plimsoll.acceptance.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Exit;
import io.plimsoll.acceptance.fixture.Workspace;
import io.plimsoll.testing.TestDatabase;
import org.junit.jupiter.api.Test;

class DoctorIT {

  private final Workspace workspace = Workspace.create();

  @Test
  void aDatastoreIsFoundByItsNameAndTheWrongDialectFails() {
    try (TestDatabase database = TestDatabase.create()) {
      database.execute(
          "CREATE TABLE orders (id int); GRANT SELECT ON orders TO " + database.readerName());
      workspace.write(
          "plimsoll.yaml",
          "plimsoll: {datastores: {shop: {url: '%s', username: %s, password: %s}}}"
              .formatted(database.url(), database.readerName(), database.readerPassword()));

      Exit right = workspace.run("doctor", "shop").expect(0);
      Exit wrong = workspace.run("doctor", "shop", "--dialect", "spark").expect(2);

      assertThat(right.out())
          .containsPattern("rights +ok")
          .containsPattern("times with a zone +ok")
          .doesNotContain("failed");
      assertThat(wrong.out())
          .containsPattern("column names and NULLs +failed")
          .contains("never a number");
      assertThat(right.out() + right.err() + wrong.out() + wrong.err())
          .doesNotContain(database.readerPassword());
    }
  }

  @Test
  void aMissingDriverNamesItsCommandAndWithoutMavenThatNamesTheJar() {
    workspace.script("bin/mvn", "echo '[ERROR] No network'; exit 1");

    assertThat(workspace.run("doctor", "jdbc:trino://127.0.0.1:1/hive").refusal())
        .contains("run 'plimsoll driver trino'");
    assertThat(workspace.run("driver", "trino").expect(2).err())
        .contains("No network", "put the jar of io.trino:trino-jdbc");
    assertThat(workspace.path("plugins")).doesNotExist();
  }
}
