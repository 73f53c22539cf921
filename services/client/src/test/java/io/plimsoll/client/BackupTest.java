package io.plimsoll.client;

import static io.plimsoll.client.FakeServer.ok;
import static io.plimsoll.client.FakeServer.problem;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class BackupTest extends CommandFixture {
  private static final String HEADER = "{`kind`:`plimsoll-backup`,`id`:`b-1`}\n";
  private static final String END = "{`kind`:`end`}\n";

  @Test
  void aBackupThatFailsLeavesTheEarlierFileAndNothingElse() throws IOException {
    Path earlier = file("nightly.backup", "yesterday's");
    server.on("GET /api/backup", problem(503, "Starting."), ok("<html>"), FakeServer.DROP);

    for (int attempt = 0; attempt < 3; attempt++) {
      assertThat(run("backup", earlier)).isEqualTo(2);
    }

    assertThat(earlier).hasContent("yesterday's");
    assertThat(folder.toFile().list()).containsExactly("nightly.backup");
  }

  @Test
  void aFileThatIsNotWholeIsRefusedWithItsCauseBeforeAnyOfItIsSent() throws IOException {
    byte[] whole = packed(HEADER + END);
    byte[] flipped = whole.clone();
    flipped[whole.length - 6] ^= 1;

    assertThat(refusalOf(Arrays.copyOf(whole, whole.length - 1))).contains("is cut short");
    assertThat(refusalOf(packed(HEADER))).contains("is cut short");
    assertThat(refusalOf(flipped)).contains("is damaged");
    assertThat(refusalOf(new byte[0])).contains("is not a backup");
    assertThat(refusalOf("containers: []".getBytes(UTF_8))).contains("is not a backup");
    assertThat(refusalOf(packed("date,value\n"))).contains("is not a backup");
    assertThat(refusalOf(packed(HEADER + "{`kind`:`failure`,`detail`:`No evaluator.`}\n")))
        .contains("was not completed. No evaluator.");
    assertThat(server.received()).isEmpty();
  }

  @Test
  void aRestoreWhoseReportsStopShortIsNoSuccess() throws IOException {
    server.on("POST /api/restore/parts", ok("{}"));
    server.on("POST /api/restore", ok("{`progress`:`Restoring history`}\n"));

    assertThat(refusalOf(packed(HEADER + END))).contains("run it again");
  }

  private String refusalOf(byte[] content) throws IOException {

    assertThat(run("restore", Files.write(folder.resolve("some.backup"), content))).isEqualTo(2);
    return err.text().lines().reduce((earlier, later) -> later).orElseThrow();
  }

  private static byte[] packed(String lines) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(json(lines).getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }
}
