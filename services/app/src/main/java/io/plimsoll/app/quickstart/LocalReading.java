package io.plimsoll.app.quickstart;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.kafka.common.utils.Utils;

/** Reads a datastore from a command that has started no server. */
final class LocalReading {

  private LocalReading() {}

  /**
   * Runs some work with a folder for temporary files, and with no log: nothing has configured one
   * here, and a driver's or a pool's lines could quote the URL.
   */
  static <T> T run(Function<Path, T> work) throws IOException {
    Path spill = Files.createTempDirectory("plimsoll-try");
    Logger log = Logger.getLogger("");
    Level level = log.getLevel();
    log.setLevel(Level.OFF);
    try {
      return work.apply(spill);
    } finally {
      log.setLevel(level);
      Utils.delete(spill.toFile());
    }
  }
}
