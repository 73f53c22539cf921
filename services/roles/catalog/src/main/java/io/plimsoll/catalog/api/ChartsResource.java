package io.plimsoll.catalog.api;

import io.plimsoll.catalog.access.Caller;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.access.RequiresPermission;
import io.plimsoll.catalog.access.ResourceKind;
import io.plimsoll.catalog.charts.Chart;
import io.plimsoll.catalog.charts.ChartRequest;
import io.plimsoll.catalog.charts.Charts;
import io.plimsoll.catalog.checks.CheckView;
import io.plimsoll.catalog.checks.Checks;
import io.plimsoll.catalog.checks.StoredCheck;
import io.plimsoll.catalog.containers.Containers;
import io.plimsoll.catalog.containers.StoredContainer;
import io.plimsoll.catalog.http.HttpProblem;
import io.plimsoll.catalog.http.QueryParameters;
import io.plimsoll.catalog.templates.Templates;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.rules.Rule;
import io.plimsoll.json.JsonReader;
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

  private final Containers containers;
  private final Checks checks;
  private final Templates templates;
  private final Charts charts;

  ChartsResource(Containers containers, Checks checks, Templates templates, Charts charts) {
    this.containers = containers;
    this.checks = checks;
    this.templates = templates;
    this.charts = charts;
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
    StoredCheck check = checks.get(id);
    if (!Charts.exists(check.spec().rule())) {
      throw HttpProblem.of(404, "A check of groups or of expected loads has no chart.");
    }
    return charts.draw(containers.get(check.containerId()), ChartRequest.of(check, periods.span()));
  }

  @POST
  @Path("charts/preview")
  @RequiresPermission(Permission.DRAFT)
  @RequestBody(ref = "Check")
  public Chart preview(@Context Caller caller, @BeanParam Periods periods, byte[] body) {
    Fields check = JsonReader.fields(body).only(CheckView.requestFields("container_id"));
    StoredContainer container = containers.namedBy(check.required("container_id"));
    caller.require(Permission.DRAFT, container.name().datastore());
    Rule rule = templates.readCheck(check).rule();
    return charts.draw(container, ChartRequest.preview(rule, periods.span()));
  }

  private Chart tracked(long id, Series series, @Nullable String checkId, Periods periods) {
    StoredCheck selected =
        QueryParameters.optional("check_id", checkId)
            .map(
                wanted ->
                    checks.ofContainer(id).stream()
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
    return charts.draw(containers.get(id), ChartRequest.tracked(series, selected, periods.span()));
  }
}
