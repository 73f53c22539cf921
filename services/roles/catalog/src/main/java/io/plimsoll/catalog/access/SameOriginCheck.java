package io.plimsoll.catalog.access;

import io.plimsoll.catalog.http.HttpProblem;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a change that another site has made a browser ask for. Browsers say where a request comes
 * from in headers that no page can set. The cookie's SameSite is not enough alone: it takes other
 * ports and subdomains for the same site.
 */
public final class SameOriginCheck {
  private static final Set<String> SAFE = Set.of("GET", "HEAD", "OPTIONS");

  private SameOriginCheck() {}

  public static void require(String method, Function<String, @Nullable String> header) {
    if (!SAFE.contains(method) && !holds(header)) {
      throw HttpProblem.of(
          403,
          "This request does not come from the console's own pages. A script sends a token; a proxy must pass on the Host header.");
    }
  }

  private static boolean holds(Function<String, @Nullable String> header) {
    String site = header.apply("Sec-Fetch-Site");
    if (site != null) {
      return site.equals("same-origin");
    }
    // Over plain HTTP, except to localhost, browsers send only the origin.
    String host = header.apply("Host");
    String origin = header.apply("Origin");
    return host != null
        && (("http://" + host).equals(origin) || ("https://" + host).equals(origin));
  }
}
