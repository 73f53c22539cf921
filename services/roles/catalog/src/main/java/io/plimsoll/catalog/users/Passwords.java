package io.plimsoll.catalog.users;

import at.favre.lib.crypto.bcrypt.BCrypt;
import at.favre.lib.crypto.bcrypt.LongPasswordStrategies;
import at.favre.lib.crypto.bcrypt.LongPasswordStrategy;
import io.plimsoll.core.input.DocumentValue;
import org.jspecify.annotations.Nullable;

/** Hashes passwords with bcrypt. */
final class Passwords {
  private static final int MIN_LENGTH = 12;
  private static final int COST = 11;
  private static final BCrypt.Version VERSION = BCrypt.Version.VERSION_2B;

  /** Bcrypt itself reads no more than 72 bytes. */
  private static final LongPasswordStrategy LONG_ONES = LongPasswordStrategies.hashSha512(VERSION);

  private Passwords() {}

  static String hash(DocumentValue password) {
    String text = password.name();
    if (text.codePointCount(0, text.length()) < MIN_LENGTH) {
      throw password.invalid("must have at least " + MIN_LENGTH + " characters");
    }
    return hashOf(text);
  }

  /** Takes as long without a hash, so that the time does not tell which names exist. */
  static boolean matches(String password, @Nullable String hash) {
    if (hash == null) {
      String unused = hashOf(password);
      return false;
    }
    return BCrypt.verifyer(VERSION, LONG_ONES).verify(password.toCharArray(), hash).verified;
  }

  private static String hashOf(String password) {
    return BCrypt.with(VERSION, LONG_ONES).hashToString(COST, password.toCharArray());
  }
}
