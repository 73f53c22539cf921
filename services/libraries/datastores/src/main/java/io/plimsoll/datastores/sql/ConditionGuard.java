package io.plimsoll.datastores.sql;

import java.sql.SQLException;

/** An engine's own look at a filter or a condition, before any statement holds it. */
public interface ConditionGuard {
  /** For an engine whose session is all the guard that it needs. */
  ConditionGuard NONE = condition -> condition;

  /**
   * Returns the SQL to run in the condition's place.
   *
   * @throws io.plimsoll.datastores.UnreadableException with the reason to refuse it
   */
  String checked(String condition) throws SQLException;
}
