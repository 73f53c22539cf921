package io.plimsoll.core.input;

import static java.util.Objects.requireNonNull;

/** Input that no retry can make acceptable. The message starts with the field at fault. */
public final class InvalidInputException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String field;
  private final String problem;

  /**
   * Describes a fault.
   *
   * @param field the field's path, such as {@code checks[0].properties.min}; empty for the whole
   *     input
   * @param problem the rest of a sentence that starts with the field, such as "is required"
   */
  public InvalidInputException(String field, String problem) {
    super(field.isEmpty() ? problem : field + " " + problem);
    this.field = field;
    this.problem = problem;
  }

  public String field() {
    return field;
  }

  /** The same fault, seen from the object that holds this one at {@code path}. */
  public InvalidInputException within(String path) {
    if (path.isEmpty()) {
      return this;
    }
    return new InvalidInputException(field.isEmpty() ? path : path + "." + field, problem);
  }

  /** The same fault, for input in which the field has another name. */
  public InvalidInputException renamed(String otherField) {
    return new InvalidInputException(otherField, problem);
  }

  /** The same fault, of input that went to several places, in one of them. */
  public InvalidInputException withSubject(String place) {
    return new InvalidInputException(field, problem + " (for " + place + ")");
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
