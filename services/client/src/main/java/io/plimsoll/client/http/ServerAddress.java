package io.plimsoll.client.http;

import java.net.URI;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Where requests go.
 *
 * @param url has no final slash, and may have a path if a proxy serves Plimsoll below one
 * @param token is asked before each request. It gives empty text if no token is known, and nothing
 *     while the server is known to be down.
 */
public record ServerAddress(URI url, Supplier<Optional<String>> token) {
  public static int portOf(URI url) {
    if (url.getPort() >= 0) {
      return url.getPort();
    }
    return "https".equalsIgnoreCase(url.getScheme()) ? 443 : 80;
  }
}
