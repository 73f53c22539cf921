package io.plimsoll.datastores;

/** The storage itself fails or refuses Plimsoll, which says nothing about any one file. */
public final class UnavailableException extends UnreadableException {
  private static final long serialVersionUID = 1;

  public UnavailableException(String message) {
    super(message);
  }
}
