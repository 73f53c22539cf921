package io.plimsoll.catalog.charts;

import io.plimsoll.catalog.Catalog;
import io.plimsoll.catalog.CatalogRole;
import io.plimsoll.catalog.access.Caller;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.access.RequiresPermission;
import io.plimsoll.catalog.access.ResourceKind;
import io.plimsoll.catalog.checks.CheckView;
import io.plimsoll.catalog.checks.StoredCheck;
import io.plimsoll.catalog.containers.Container;
import io.plimsoll.catalog.http.HttpProblem;
import io.plimsoll.catalog.http.QueryParameters;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.rules.Rule;
import io.plimsoll.wire.codecs.JsonReader;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The data behind the console's charts. */
@Path("/api")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Charts")
public final class ChartsResource {
  /** Which periods to draw. */
  public record Periods(
      @RestQuery("group_by") @Nullable String groupBy,
      @RestQuery("report_date") @Nullable String reportDate) {
    ChartRequest.Span span() {
      return ChartRequest.Span.of(groupBy, reportDate);
    }
  }

  private final CatalogRole role;

  ChartsResource(CatalogRole role) {
    this.role = role;
  }

  @GET
  @Path("charts/containers/{id}/volume")
  @RequiresPermission(value = Permission.READ, on = ResourceKind.CONTAINER)
  public Chart volume(
      long id, @RestQuery("check_id") @Nullable String checkId, @BeanParam Periods periods) {
    return tracked(id, Series.ROW_COUNT, checkId, periods);
  }

  @GET
  @Path("charts/containers/{id}/freshness")
  @RequiresPermission(value = Permission.READ, on = ResourceKind.CONTAINER)
  public Chart freshness(
      long id, @RestQuery("check_id") @Nullable String checkId, @BeanParam Periods periods) {
    return tracked(id, Series.STALENESS, checkId, periods);
  }

  @GET
  @Path("charts/quality-checks/{id}")
  @RequiresPermission(value = Permission.READ, on = ResourceKind.CHECK)
  public Chart check(long id, @BeanParam Periods periods) {
    Catalog catalog = role.catalog();
    StoredCheck check = catalog.checks().get(id);
    if (!Charts.exists(check.spec().rule())) {
      throw HttpProblem.of(404, "A check of groups or of expected loads has no chart.");
    }
    return catalog
        .charts()
        .draw(
            catalog.containers().get(check.containerId()), ChartRequest.of(check, periods.span()));
  }

  @POST
  @Path("charts/preview")
  @RequiresPermission(Permission.DRAFT)
  @RequestBody(ref = "Check")
  public Chart preview(@Context Caller caller, @BeanParam Periods periods, byte[] body) {
    Catalog catalog = role.catalog();
    Fields check = JsonReader.fields(body).only(CheckView.requestFields("container_id"));
    Container container = catalog.containers().namedBy(check.required("container_id"));
    caller.require(Permission.DRAFT, container.name().datastore());
    Rule rule = catalog.templates().readCheck(check, suggested -> suggested).rule();
    return catalog.charts().draw(container, ChartRequest.preview(rule, periods.span()));
  }

  private Chart tracked(long id, Series series, @Nullable String checkId, Periods periods) {
    Catalog catalog = role.catalog();
    StoredCheck selected =
        QueryParameters.optional("check_id", checkId)
            .map(
                wanted ->
                    catalog.checks().ofContainer(id).stream()
                        .filter(
                            it ->
                                it.id() == wanted.whole()
                                    && it.spec().rule().assertion().series().equals(series))
                        .findFirst()
                        .orElseThrow(
                            () ->
                                wanted.invalid(
                                    "names no check of this container's "
                                        + series.metric().noun())))
            .orElse(null);
    return catalog
        .charts()
        .draw(catalog.containers().get(id), ChartRequest.tracked(series, selected, periods.span()));
  }
}
