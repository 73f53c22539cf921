package io.plimsoll.catalog.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.plimsoll.runtime.roles.Platform;
import io.plimsoll.runtime.roles.RoleName;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import java.security.MessageDigest;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/** Lets a request in, before it is routed or its body is read. Only the registry needs no token. */
public final class Gate {
  /** Who acts, in revisions and anomaly events: the one token is the admin's. */
  public static final String ACTOR = "admin";

  private static final Pattern BEARER = Pattern.compile("(?i)Bearer +(.+)");

  private final Platform platform;

  Gate(Platform platform) {
    this.platform = platform;
  }

  @ServerRequestFilter(preMatching = true)
  public Optional<Response> admit(ContainerRequestContext request) {
    if (!platform.settings().roles().contains(RoleName.CATALOG)) {
      return Optional.of(
          Problem.of(404, "This process does not run the catalog, which serves the API.")
              .toResponse());
    }
    if ((request.getUriInfo().getPath() + "/").startsWith("/registry/")) {
      return Optional.empty();
    }
    Matcher bearer =
        BEARER.matcher(requireNonNullElse(request.getHeaderString(HttpHeaders.AUTHORIZATION), ""));
    if (!bearer.matches()) {
      return Optional.of(
          Problem.of(
                  401,
                  "Send the header Authorization: Bearer TOKEN. The server prints where its token is kept.")
              .toResponse());
    }
    boolean known =
        MessageDigest.isEqual(
            bearer.group(1).getBytes(UTF_8), platform.adminToken().getBytes(UTF_8));
    return known
        ? Optional.empty()
        : Optional.of(Problem.of(401, "The token is not valid.").toResponse());
  }
}
