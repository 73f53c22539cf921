package io.plimsoll.runtime.settings;

import org.jspecify.annotations.Nullable;

/**
 * Where a database is and how to sign in. It prints nothing of either, since a URL can hold a
 * password.
 */
public record Credentials(String url, @Nullable String username, @Nullable String password) {
  static Credentials read(Section section, String keyPrefix, String defaultUrl) {
    return new Credentials(
        section.text(keyPrefix + "url").orElse(defaultUrl),
        section.text(keyPrefix + "username").orElse(null),
        section.text(keyPrefix + "password").orElse(null));
  }

  @Override
  public String toString() {
    return "Credentials[hidden]";
  }
}
