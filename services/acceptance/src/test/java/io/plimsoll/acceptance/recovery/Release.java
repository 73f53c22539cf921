package io.plimsoll.acceptance.recovery;

import io.plimsoll.acceptance.fixture.Program;
import io.plimsoll.acceptance.fixture.Repository;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.Workspace;
import io.plimsoll.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The folder of what one release left behind, which every later one must open. */
record Release(Path folder) {
  private static final Path ALL = Repository.ROOT.resolve("services/acceptance/src/test/releases");

  static List<Release> all() throws IOException {
    try (Stream<Path> folders = Files.list(ALL)) {
      return folders.sorted().map(Release::new).toList();
    }
  }

  static Release named(String version) {
    return new Release(ALL.resolve(version));
  }

  /** Starts a server that is new but for its catalog, on another's broker. */
  static Program startBeside(
      Server first, String name, Optional<TestDatabase> catalog, String... options) {
    Workspace workspace =
        first
            .workspace()
            .with("KAFKA_BOOTSTRAP_SERVERS", first.kafka().broker())
            .with("PLIMSOLL_TOPIC_PREFIX", name + ".")
            .with("PLIMSOLL_PARTITIONS", "1")
            .with("PLIMSOLL_DATA_DIR", first.workspace().path(name).toString());
    return catalog
        .map(it -> workspace.with("PLIMSOLL_CATALOG_URL", it.ownerUrl()))
        .orElse(workspace)
        .startOnFreePorts("serve", options);
  }

  /** The configuration, the lake, and the data folder of a server that was stopped. */
  Path installation() {
    return folder.resolve("installation.tar.gz");
  }

  Path backup() {
    return folder.resolve("plimsoll.backup");
  }

  /** The same catalog in PostgreSQL, as SQL in gzip. */
  Path dump() {
    return folder.resolve("catalog.sql.gz");
  }

  Path names() {
    return folder.resolve("names.txt");
  }

  /** What its API answered, and how it judged the loads that came next. */
  Path behaviour() {
    return folder.resolve("behaviour.json");
  }

  @Override
  public String toString() {
    return folder.getFileName().toString();
  }
}
