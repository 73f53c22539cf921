package io.plimsoll.checkfile.yaml;

import io.plimsoll.core.input.InvalidInputException;
import org.jspecify.annotations.Nullable;

/** A YAML file that cannot be parsed, or that holds a field which cannot be accepted. */
public final class InvalidYamlException extends LocatableException {
  private static final long serialVersionUID = 1;

  private final InvalidInputException fault;
  private final @Nullable Integer line;

  InvalidYamlException(InvalidInputException fault, @Nullable Integer line) {
    super(fault.getMessage());
    this.fault = fault;
    this.line = line;
  }

  /** A fault of the whole file. */
  public InvalidYamlException(String sentence) {
    this(new InvalidInputException("", sentence), null);
  }

  public InvalidInputException fault() {
    return fault;
  }

  @Override
  public @Nullable Integer line() {
    return line;
  }

  @Override
  public InvalidYamlException atLine(int other) {
    return new InvalidYamlException(fault, other);
  }
}
