package io.plimsoll.acceptance.benchmarks;

import io.plimsoll.acceptance.fixture.Exit;
import io.plimsoll.acceptance.fixture.Program;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Times whole processes. */
final class Processes {
  private Processes() {}

  /** The seconds from its launch to its end, which must be good and is then looked at. */
  static double seconds(Supplier<Program> launch, Consumer<Exit> verify) {
    long start = System.nanoTime();
    try (Program program = launch.get()) {
      ProcessHandle.of(program.pid()).ifPresent(process -> process.onExit().join());
      double seconds = (System.nanoTime() - start) / 1e9;
      verify.accept(program.awaitExit().expect(0));
      return seconds;
    }
  }
}
