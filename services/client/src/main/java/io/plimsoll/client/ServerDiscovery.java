package io.plimsoll.client;

import static java.util.stream.Collectors.joining;

import io.plimsoll.client.http.ServerAddress;
import io.plimsoll.client.http.ServerException;
import io.plimsoll.core.input.InvalidInputException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Supplier;

/** Chooses the server and the token from the environment, or else from the local servers. */
final class ServerDiscovery implements Supplier<ServerAddress> {
  private static final int DEFAULT_PORT = 8080;
  private static final Set<String> LOOPBACK = Set.of("localhost", "127.0.0.1", "[::1]");

  private final Map<String, String> variables;

  ServerDiscovery(Map<String, String> variables) {
    this.variables = variables;
  }

  @Override
  public ServerAddress get() {
    String url = variables.getOrDefault("PLIMSOLL_URL", "").strip();
    String token = variables.getOrDefault("PLIMSOLL_TOKEN", "").strip();
    if (!token.matches("[ -~]*")) {
      throw new InvalidInputException("PLIMSOLL_TOKEN", "must be one line of ASCII characters");
    }
    LocalServers local = new LocalServers(LocalServers.home(variables));
    URI chosen = url.isEmpty() ? choose(local.live()) : parse(url);
    LocalServers.Entry entry =
        token.isEmpty() ? local.live().get(ServerAddress.portOf(chosen)) : null;
    if (entry == null || !isSameServer(chosen, entry.url())) {
      return new ServerAddress(chosen, () -> Optional.of(token));
    }
    // Read for each request: a restart may change it, and a stopped server's port is anyone's.
    return new ServerAddress(
        entry.url(),
        () ->
            Optional.ofNullable(local.live().get(entry.port()))
                .filter(now -> now.url().equals(entry.url()))
                .map(LocalServers.Entry::token));
  }

  private static URI choose(SortedMap<Integer, LocalServers.Entry> live) {
    if (live.isEmpty()) {
      return URI.create("http://127.0.0.1:" + DEFAULT_PORT);
    }
    LocalServers.Entry entry = live.get(live.size() == 1 ? live.firstKey() : DEFAULT_PORT);
    if (entry == null) {
      throw new ServerException(
          "Several local servers are running: %s. Set PLIMSOLL_URL to one of them."
              .formatted(
                  live.values().stream().map(it -> it.url().toString()).collect(joining(", "))));
    }
    return entry.url();
  }

  private static boolean isSameServer(URI chosen, URI announced) {
    return chosen.equals(announced)
        || (chosen.getScheme().equalsIgnoreCase(announced.getScheme())
            && LOOPBACK.contains(chosen.getHost().toLowerCase(Locale.ROOT)));
  }

  /** The message does not repeat the value, which may hold a password. */
  private static URI parse(String text) {
    InvalidInputException invalid =
        new InvalidInputException(
            "PLIMSOLL_URL",
            "must be like https://plimsoll.example.com or http://127.0.0.1:8080,"
                + " with no user, password or query");
    URI url;
    try {
      url = new URI(text.replaceFirst("/+$", ""));
    } catch (URISyntaxException e) {
      throw invalid;
    }
    if (!("http".equalsIgnoreCase(url.getScheme()) || "https".equalsIgnoreCase(url.getScheme()))
        || url.getHost() == null
        || url.getPort() > 65_535
        || url.getRawUserInfo() != null
        || url.getRawQuery() != null
        || url.getRawFragment() != null) {
      throw invalid;
    }
    return url;
  }
}
