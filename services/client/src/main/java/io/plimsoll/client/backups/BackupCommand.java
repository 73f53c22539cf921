package io.plimsoll.client.backups;

import static java.util.Objects.requireNonNull;

import io.plimsoll.client.command.ClientCommand;
import io.plimsoll.client.command.ExitCode;
import io.plimsoll.client.http.ApiRequest;
import io.plimsoll.client.json.JsonObject;
import io.plimsoll.core.input.InvalidInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code plimsoll backup}. */
@Command(
    name = "backup",
    description = {
      "Write the definitions, users, history and anomalies to a file, while loads go on.",
      "An earlier file is replaced only by a whole one."
    })
public final class BackupCommand extends ClientCommand {
  @Parameters(paramLabel = "FILE", description = "Where to write it.")
  private Path file = Path.of("");

  @Override
  public Integer call() {
    try {
      Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
      if (Files.exists(target) && !Files.isRegularFile(target)) {
        throw new InvalidInputException(
            "", file + " is not a file: name one to write the backup to.");
      }
      // Only its owner can read a temporary file. One beside the target can take its place at once.
      Path draft = Files.createTempFile(requireNonNull(target.getParent()), ".plimsoll-", ".part");
      draft.toFile().deleteOnExit();
      try {
        BackupFile backup = download(draft);
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        print(
            new BackupReport(
                "Backed up %s to %s.",
                file, backup.end().with("taken_at", backup.header().text("taken_at"))));
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw unwritable(e);
    }
    return ExitCode.OK.code();
  }

  private BackupFile download(Path draft) throws IOException {
    try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
      api().stream(
          ApiRequest.get("/api/backup"), body -> copy(body, Channels.newOutputStream(channel)));
      channel.force(true);
    }
    return BackupFile.verify(draft, "The backup");
  }

  /** A full disk must not be taken for a server that has gone. */
  private JsonObject copy(InputStream body, OutputStream out) throws IOException {
    byte[] buffer = new byte[256 * 1024];
    long total = 0;
    for (int read = body.readNBytes(buffer, 0, buffer.length);
        read > 0;
        read = body.readNBytes(buffer, 0, buffer.length)) {
      try {
        out.write(buffer, 0, read);
      } catch (IOException e) {
        throw unwritable(e);
      }
      total += read;
      terminal().showProgress("Received " + total / (1024 * 1024) + " MiB");
    }
    return JsonObject.empty();
  }

  private InvalidInputException unwritable(IOException fault) {
    return new InvalidInputException(
        "", file + " cannot be written: " + BackupFile.reasonOf(fault) + ".");
  }
}
