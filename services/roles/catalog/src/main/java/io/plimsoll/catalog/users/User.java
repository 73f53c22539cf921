package io.plimsoll.catalog.users;

import io.plimsoll.catalog.access.Caller;
import io.plimsoll.catalog.access.Grants;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Someone who can sign in or hold tokens.
 *
 * @param singleSignOn whether the identity provider vouches for this name
 * @param passwordHash null if they cannot sign in with a password
 */
public record User(
    long id,
    String name,
    boolean admin,
    Grants grants,
    boolean singleSignOn,
    @Nullable String passwordHash) {

  /** A user in the API. */
  public record View(
      long id,
      String name,
      boolean admin,
      Map<String, String> levels,
      boolean singleSignOn,
      boolean hasPassword) {}

  public boolean isBuiltIn() {
    return Objects.equals(id, Caller.ADMIN.userId());
  }

  public Caller asCaller() {
    return new Caller(admin ? Caller.Kind.ADMIN : Caller.Kind.USER, name, id, grants);
  }

  public View view() {
    return new View(id, name, admin, grants.toFields(), singleSignOn, passwordHash != null);
  }

  /** Names that differ only in letter case are one name. */
  static String keyOf(String name) {
    return name.strip().toLowerCase(Locale.ROOT);
  }

  @Override
  public String toString() {
    return name;
  }
}
