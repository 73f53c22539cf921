package io.plimsoll.catalog.users;

import io.plimsoll.catalog.access.SecretGenerator;
import java.time.Duration;
import java.time.Instant;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The link that a server prints to sign its admin in. It expires, so a log that holds it gives
 * nothing away for long.
 */
public final class SignInLink {
  private static final Duration LIFETIME = Duration.ofHours(1);
  private static final Pattern CODE = Pattern.compile("(\\d{1,12})\\.\\w+");

  private SignInLink() {}

  public static String path(String adminToken, Instant now) {
    return "/sign-in/link?code=" + code(adminToken, now.plus(LIFETIME).getEpochSecond());
  }

  static boolean accepts(String code, String adminToken, Instant now) {
    Matcher parts = CODE.matcher(code);
    long expiry = parts.matches() ? Long.parseLong(parts.group(1)) : 0;
    return expiry > now.getEpochSecond() && SecretGenerator.same(code, code(adminToken, expiry));
  }

  private static String code(String adminToken, long expiry) {
    return expiry + "." + SecretGenerator.signature(adminToken, "link " + expiry).substring(0, 32);
  }
}
