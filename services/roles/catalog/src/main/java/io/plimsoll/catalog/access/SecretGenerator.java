package io.plimsoll.catalog.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;

/**
 * Makes the secrets of tokens and sessions. They cannot be guessed, so a fast hash is enough to
 * store.
 */
public final class SecretGenerator {
  private static final SecureRandom RANDOM = new SecureRandom();

  private SecretGenerator() {}

  public static String random() {
    byte[] bytes = new byte[32];
    RANDOM.nextBytes(bytes);
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }

  public static String hash(String secret) {
    return DigestUtils.sha256Hex(secret);
  }

  public static String signature(String key, String text) {
    return new HmacUtils(HmacAlgorithms.HMAC_SHA_256, key).hmacHex(text);
  }

  /** Takes no longer for a guess that is nearly right. */
  public static boolean same(String given, String secret) {
    return MessageDigest.isEqual(given.getBytes(UTF_8), secret.getBytes(UTF_8));
  }
}
