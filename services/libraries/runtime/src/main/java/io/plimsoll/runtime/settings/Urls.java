package io.plimsoll.runtime.settings;

import io.plimsoll.core.input.DocumentValue;
import java.net.URI;
import java.net.URISyntaxException;

/** Reads addresses. A refusal never quotes one. */
public final class Urls {
  private static final int LAST_PORT = 65_535;

  private Urls() {}

  public static URI http(DocumentValue value) {
    return of(value, "https?", "must be an http or https URL, without credentials");
  }

  /** A URL with a host, and a scheme that matches the regular expression. */
  static URI of(DocumentValue value, String schemes, String problem) {
    try {
      URI url = new URI(value.text().strip());
      if (url.getHost() == null
          || url.getUserInfo() != null
          || url.getPort() > LAST_PORT
          || !String.valueOf(url.getScheme()).matches(schemes)) {
        throw value.invalid(problem);
      }
      return url;
    } catch (URISyntaxException e) {
      throw value.invalid(problem);
    }
  }
}
