package io.plimsoll.app.quickstart;

import io.plimsoll.core.input.InvalidInputException;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** The file that {@code try --write} names. */
record OutputFile(Path file, boolean overwrite) {
  /** It is checked at once, so that a long look at the tables is not wasted. */
  OutputFile {
    if (!overwrite && Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      throw exists(file);
    }
    Path folder = file.toAbsolutePath().getParent();
    if (folder == null || !Files.isDirectory(folder) || Files.isDirectory(file)) {
      throw new InvalidInputException("--write", "must name a file in a folder that exists");
    }
  }

  void write(String text) {
    try {
      Files.writeString(
          file,
          text,
          overwrite ? StandardOpenOption.CREATE : StandardOpenOption.CREATE_NEW,
          StandardOpenOption.TRUNCATE_EXISTING);
    } catch (FileAlreadyExistsException e) {
      throw exists(file);
    } catch (IOException e) {
      throw new InvalidInputException(
          file.toString(), "cannot be written: check its permissions and the space left");
    }
  }

  /** Its path as one word of a shell command. */
  String shellWord() {
    String path = file.toString();
    return path.matches("[\\w./-]+") ? path : "'" + path.replace("'", "'\\''") + "'";
  }

  private static InvalidInputException exists(Path file) {
    return new InvalidInputException(
        file.toString(), "exists already. Name another file, or add --force");
  }
}
