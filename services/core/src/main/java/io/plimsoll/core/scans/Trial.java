package io.plimsoll.core.scans;

import io.plimsoll.core.containers.ContainerSettings;
import io.plimsoll.core.history.Series;
import java.util.List;

/** Tries what may not be saved yet, to see whether it works. It records nothing. */
public record Trial(Scan scan, ContainerSettings settings, List<Series> series, Aim aim)
    implements Command {

  /** What it is to show. */
  public enum Aim {
    /** That the series can be read under these settings. */
    CONFIRM,
    /** The same, and success makes an Inaccessible container Available again. */
    RESTORE,
    /** That the datastore accepts the series' columns, filters and patterns. It reads no rows. */
    VET,
    /** That the datastore's account is no superuser. It reads no container. */
    ACCOUNT
  }

  /** The error with which a trial of the account ends if that is a superuser. */
  public static final String SUPERUSER = "The datastore's account is a superuser.";

  @Override
  public Kind kind() {
    return Kind.TRIAL;
  }
}
