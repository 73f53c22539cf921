package io.plimsoll.acceptance.cluster;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Repository;
import io.plimsoll.acceptance.fixture.Unchecked;
import io.plimsoll.acceptance.fixture.Workspace;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A copy of the program with exactly-once switched off. No setting can do that, so the one constant
 * that asks for it is rewritten in the copy's jar.
 */
final class AtLeastOnce {
  private AtLeastOnce() {}

  static Path launcher() {
    Workspace copy = Workspace.create();
    Path built = Repository.ROOT.resolve("services/app/target/quarkus-app");
    copy.start(Path.of("cp"), "-R", built.toString(), "program").awaitExit().expect(0);
    return Unchecked.get(
        () -> {
          try (DirectoryStream<Path> jars =
                  Files.newDirectoryStream(copy.path("program/lib/main"), "*plimsoll-runtime*");
              FileSystem jar = FileSystems.newFileSystem(jars.iterator().next())) {
            Path clients = jar.getPath("io/plimsoll/runtime/kafka/KafkaClients.class");
            String bytes = Files.readString(clients, ISO_8859_1);
            assertThat(bytes).contains(constant("exactly_once_v2"));
            Files.writeString(
                clients,
                bytes.replace(constant("exactly_once_v2"), constant("at_least_once")),
                ISO_8859_1);
          }
          return Files.copy(Repository.LAUNCHER, copy.path("plimsoll"));
        });
  }

  /** As a class file holds text: after its length, in two bytes. */
  private static String constant(String text) {
    return "\0" + (char) text.length() + text;
  }
}
