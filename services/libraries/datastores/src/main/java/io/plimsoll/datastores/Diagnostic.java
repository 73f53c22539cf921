package io.plimsoll.datastores;

import java.util.Locale;

/**
 * One line of what {@link Datastore#diagnose} found.
 *
 * @param detail sentences that hold no secret and no row. It may be empty.
 */
public record Diagnostic(String subject, Status status, String detail) {

  /** The subject of the first. If that has failed, no other follows. */
  public static final String CONNECTION = "connection";

  /** How it went. */
  public enum Status {
    OK,
    UNTESTED,
    WARNING,
    FAILED
  }

  public static Diagnostic ofContainers(int readable) {
    return readable == 0
        ? new Diagnostic(
            "containers",
            Status.WARNING,
            "None can be read. Check the address and the account's rights.")
        : new Diagnostic(
            "containers", Status.OK, String.format(Locale.ROOT, "%,d can be listed.", readable));
  }
}
