package io.plimsoll.console;

import static java.util.Objects.requireNonNullElse;

import io.plimsoll.catalog.http.HttpProblem;
import io.plimsoll.console.forms.FormValues;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import org.jboss.resteasy.reactive.server.ServerResponseFilter;

/**
 * What holds for every answer to a browser: it is not cached, and a refusal is a page, not a
 * document.
 */
public final class PageFilter {
  @CheckedTemplate(basePath = "")
  static final class Views {
    static native TemplateInstance refusal(HttpProblem.Document problem);
  }

  @ServerResponseFilter
  public void finish(
      ContainerRequestContext request, ContainerResponseContext response, RoutingContext routing) {
    response.getHeaders().putSingle(HttpHeaders.CACHE_CONTROL, "no-store");
    boolean navigates =
        requireNonNullElse(request.getHeaderString(HttpHeaders.ACCEPT), "")
            .contains(MediaType.TEXT_HTML);
    if (!navigates || routing.normalizedPath().startsWith("/api/")) {
      return;
    }
    if (response.getEntity() instanceof HttpProblem.Document problem) {
      if (problem.status() == 401) {
        String back = request.getMethod().equals("GET") ? routing.request().uri() : "";
        response.setStatus(303);
        response
            .getHeaders()
            .putSingle("Location", "/sign-in" + FormValues.NOTHING.with("next", back).query());
      }
      response.setEntity(Views.refusal(problem).render());
      response.getHeaders().putSingle(HttpHeaders.CONTENT_TYPE, Html.TYPE);
    } else if (response.getStatus() == 200
        && request.getCookies().containsKey(Redirects.NOTICE_COOKIE)) {
      response.getHeaders().add(HttpHeaders.SET_COOKIE, Redirects.notice("", 0));
    }
  }
}
