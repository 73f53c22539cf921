package io.plimsoll.catalog.access;

import static java.util.Objects.requireNonNullElse;

import io.plimsoll.catalog.CatalogRole;
import io.plimsoll.catalog.http.Bodies;
import io.plimsoll.catalog.http.Problem;
import io.plimsoll.runtime.roles.Platform;
import io.plimsoll.runtime.roles.RoleName;
import io.quarkus.arc.Unremovable;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.inject.Produces;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.Cookie;
import jakarta.ws.rs.core.HttpHeaders;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/** Holds every request to its route's {@link Needs}, before the body is read. */
public final class Gate {
  public static final String SESSION_COOKIE = "plimsoll_session";

  private static final Pattern BEARER = Pattern.compile("(?i)Bearer +(.+)");
  private static final String CALLER = Caller.class.getName();

  private final Platform platform;
  private final CatalogRole role;

  Gate(Platform platform, CatalogRole role) {
    this.platform = platform;
    this.role = role;
  }

  /** Gives a route its {@code @Context Caller} parameter. */
  @Produces
  @Unremovable
  public static Caller callerOf(RoutingContext routing) {
    return routing.get(CALLER, Caller.STRANGER);
  }

  @ServerRequestFilter(preMatching = true)
  public void requireCatalog() {
    if (!platform.settings().roles().contains(RoleName.CATALOG)) {
      throw Problem.of(404, "This process does not run the catalog, which serves the API.");
    }
  }

  @ServerRequestFilter
  public void admit(ContainerRequestContext request, ResourceInfo route, RoutingContext routing) {
    Needs rule = route.getResourceMethod().getAnnotation(Needs.class);
    if (rule == null) {
      throw new IllegalStateException(route.getResourceMethod() + " has no @Needs");
    }
    if (rule.value() == Permission.NOTHING) {
      return;
    }
    Caller caller = identify(request);
    routing.put(CALLER, caller);
    caller.requireSomewhere(rule.value());
    Bodies.allowLarge(routing);
    if (rule.on() != Subject.ANY) {
      long id = idOf(request);
      caller.require(rule.value(), rule.on().datastoreOf(role.catalog().database(), id));
    }
  }

  private Caller identify(ContainerRequestContext request) {
    Matcher bearer =
        BEARER.matcher(requireNonNullElse(request.getHeaderString(HttpHeaders.AUTHORIZATION), ""));
    if (bearer.matches()) {
      String token = bearer.group(1);
      return Secrets.same(token, platform.adminToken())
          ? Caller.ADMIN
          : role.catalog()
              .tokens()
              .callerOf(token)
              .orElseThrow(() -> Problem.of(401, "The token is not valid, or has been revoked."));
    }
    Cookie session = request.getCookies().get(SESSION_COOKIE);
    if (session == null) {
      throw Problem.of(
          401,
          "Send the header Authorization: Bearer TOKEN. The server prints where its token is kept.");
    }
    SameOrigin.require(request.getMethod(), request::getHeaderString);
    return role.sessions()
        .callerOf(session.getValue())
        .orElseThrow(() -> Problem.of(401, "The session has ended: sign in again."));
  }

  private static long idOf(ContainerRequestContext request) {
    try {
      return Long.parseLong(request.getUriInfo().getPathParameters().getFirst("id"));
    } catch (NumberFormatException e) {
      throw Problem.of(404, "An id is a whole number.");
    }
  }
}
