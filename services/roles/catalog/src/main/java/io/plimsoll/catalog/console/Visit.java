package io.plimsoll.catalog.console;

import static java.util.Objects.requireNonNullElse;

import io.plimsoll.catalog.access.Caller;
import io.plimsoll.catalog.access.Gate;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.access.Reach;
import io.plimsoll.catalog.console.forms.Typed;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.catalog.http.Parameters;
import io.quarkus.arc.Unremovable;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;

/**
 * Who is looking at which page. A route gets it as a {@code @Context} parameter.
 *
 * @param notice what the previous request had to say
 */
public record Visit(Caller caller, String path, Typed query, String notice) {
  private static final int PAGE_SIZE = 50;

  /** Makes one for each request that asks. */
  @Singleton
  static final class Source {
    @Produces
    @Unremovable
    Visit visit(RoutingContext routing) {
      return new Visit(
          Gate.callerOf(routing),
          routing.normalizedPath(),
          Typed.of(requireNonNullElse(routing.request().query(), "")),
          Redirects.noticeOf(routing));
    }
  }

  public String url() {
    return path + query.query();
  }

  /** This page with one parameter changed. */
  public String with(String name, Object value) {
    return path + query.with(name, value.toString()).query();
  }

  public String param(String name) {
    return query.get(name);
  }

  public boolean isIn(String section) {
    return (path + "/").startsWith(section + "/");
  }

  public Page.Request paging() {
    return new Parameters.Paging(query.get("page"), null).request(PAGE_SIZE);
  }

  /** Only decides what a page offers. The gate and the features decide what is done. */
  public boolean may(String permission, String datastore) {
    return caller.may(Permission.valueOf(permission), datastore);
  }

  public boolean maySomewhere(String permission) {
    return caller.maySomewhere(Permission.valueOf(permission));
  }

  public Reach reach() {
    return caller.reach();
  }
}
