package io.plimsoll.acceptance.cluster;

import static java.util.Objects.requireNonNull;

import io.plimsoll.acceptance.fixture.Unchecked;
import io.plimsoll.acceptance.fixture.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;

/** A wall clock for some processes alone, through libfaketime. Their monotonic clock stays true. */
final class FakeClock {
  private static final String VARIABLE = "PLIMSOLL_TEST_LIBFAKETIME";

  private final Path file = Workspace.create().write("clock", "+0");

  Workspace setIn(Workspace workspace) {
    return workspace
        .with(
            "LD_PRELOAD",
            requireNonNull(System.getenv(VARIABLE), VARIABLE + " must name libfaketimeMT.so.1"))
        .with("FAKETIME_TIMESTAMP_FILE", file.toString())
        .with("FAKETIME_CACHE_DURATION", "1")
        .with("FAKETIME_DONT_FAKE_MONOTONIC", "1")
        .with("FAKETIME_FORCE_MONOTONIC_FIX", "0")
        .with("NO_FAKE_STAT", "1");
  }

  /** Takes effect within two seconds. The file is replaced whole, so that none reads half of it. */
  void setAhead(Duration ahead) {
    Unchecked.get(
        () ->
            Files.move(
                Files.writeString(file.resolveSibling("next"), "+" + ahead.toSeconds()),
                file,
                StandardCopyOption.ATOMIC_MOVE));
  }
}
