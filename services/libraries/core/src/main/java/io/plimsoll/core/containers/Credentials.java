package io.plimsoll.core.containers;

import java.util.Optional;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * Where a database is and how to sign in. It prints nothing of either, since a URL can hold a
 * password.
 *
 * @param dialect the name of the SQL that it speaks, where the URL's scheme is not to decide
 */
public record Credentials(
    String url, @Nullable String username, @Nullable String password, @Nullable String dialect) {

  public Credentials(String url, @Nullable String username, @Nullable String password) {
    this(url, username, password, null);
  }

  public Credentials withDialect(@Nullable String name) {
    return new Credentials(url, username, password, name);
  }

  /** The username and the password, where there are any, as a JDBC driver takes them. */
  public Properties account() {
    Properties account = new Properties();
    Optional.ofNullable(username).ifPresent(it -> account.setProperty("user", it));
    Optional.ofNullable(password).ifPresent(it -> account.setProperty("password", it));
    return account;
  }

  @Override
  public String toString() {
    return "Credentials[hidden]";
  }
}
