package io.plimsoll.tables;

import io.plimsoll.datastores.UnreadableException;
import io.plimsoll.datastores.tables.TableFolder;
import java.io.IOException;
import java.nio.file.FileSystemException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Plimsoll's own sentence for a library's failure, whose text can quote the values in a log. */
public final class LibraryFailures {
  private static final Logger LOG = LoggerFactory.getLogger(LibraryFailures.class);

  private LibraryFailures() {}

  /**
   * The exception to throw. What the storage threw is found again inside the library's.
   *
   * @throws IOException if a file is missing or may not be read
   */
  public static UnreadableException explained(Exception failure, TableFolder folder)
      throws IOException {
    for (Throwable cause : ExceptionUtils.getThrowableList(failure)) {
      if (cause instanceof UnreadableException own) {
        return own;
      }
      if (cause instanceof FileSystemException ofFile) {
        throw ofFile;
      }
    }
    Throwable root = ExceptionUtils.getRootCause(failure);
    Throwable frames = new Throwable(root.getClass().getName());
    frames.setStackTrace(root.getStackTrace());
    LOG.debug("The metadata in {} could not be read", folder.path(), frames);
    return folder.failure(
        "has metadata that is damaged, incomplete, or of a version that Plimsoll cannot read.");
  }
}
