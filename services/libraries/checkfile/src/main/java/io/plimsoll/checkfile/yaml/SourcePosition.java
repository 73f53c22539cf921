package io.plimsoll.checkfile.yaml;

import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where something is written.
 *
 * @param document null for what an earlier apply left behind
 */
public record SourcePosition(@Nullable YamlDocument document, String path) {
  public static final SourcePosition ELSEWHERE = new SourcePosition(null, "");

  /** Runs a step, and gives whatever it refuses a line. */
  public <T> T at(Supplier<T> step) {
    return document == null ? step.get() : document.at(path, step);
  }

  /** The same, where the line alone would not tell which container is meant. */
  public <T> T at(String place, Supplier<T> step) {
    return at(
        () -> {
          try {
            return step.get();
          } catch (InvalidInputException e) {
            throw e.withSubject(Text.shortened(place));
          } catch (LocatableException e) {
            throw e.withSubject(Text.shortened(place));
          }
        });
  }
}
