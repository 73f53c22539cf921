package io.plimsoll.catalog.checks;

import static java.util.Objects.requireNonNullElse;

import io.plimsoll.catalog.CatalogRole;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.catalog.history.Backtests;
import io.plimsoll.catalog.history.SummaryRows;
import io.plimsoll.catalog.http.Gate;
import io.plimsoll.catalog.http.Parameters;
import io.plimsoll.catalog.loads.VerdictView;
import io.plimsoll.core.checks.CheckStatus;
import io.plimsoll.core.history.Calendar;
import io.plimsoll.core.history.Series;
import io.plimsoll.wire.codecs.Json;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Checks, one at a time. */
@Path("/api/quality-checks")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Checks")
public final class ChecksResource {
  private final CatalogRole role;

  ChecksResource(CatalogRole role) {
    this.role = role;
  }

  @GET
  public Page<CheckView> list(
      @RestQuery("container_id") @Nullable String containerId,
      @RestQuery @Nullable String status,
      @BeanParam Parameters.Paging paging) {
    CheckStatus chosen =
        Parameters.optional("status", status).map(it -> it.choice(CheckStatus.class)).orElse(null);
    return checks()
        .list(Parameters.id("container_id", containerId), chosen, paging.request())
        .map(CheckView::of);
  }

  @POST
  @ResponseStatus(201)
  @RequestBody(ref = "Check")
  public CheckView create(byte[] body) {
    return role.catalog().checkEdits().create(Json.fields(body), Gate.ACTOR);
  }

  @GET
  @Path("{id}")
  public CheckView get(long id) {
    return CheckView.of(checks().get(id));
  }

  @PATCH
  @Path("{id}")
  @RequestBody(ref = "Check")
  public CheckView changeSomeFields(long id, byte[] body) {
    return role.catalog().checkEdits().patch(id, Json.fields(body), Gate.ACTOR);
  }

  @PUT
  @Path("{id}")
  @RequestBody(ref = "Check")
  public CheckView replace(long id, byte[] body) {
    return role.catalog().checkEdits().replace(id, Json.fields(body), Gate.ACTOR);
  }

  @DELETE
  @Path("{id}")
  public void deleteArchived(long id) {
    role.catalog().checkEdits().delete(id);
  }

  @GET
  @Path("{id}/revisions")
  public Page<CheckRevision> revisions(long id, @BeanParam Parameters.Paging paging) {
    return checks().revisions(id, paging.request());
  }

  @GET
  @Path("{id}/history")
  public Page<SummaryRows.DayView> history(
      long id, @RestQuery @Nullable String calendar, @BeanParam Parameters.Paging paging) {
    StoredCheck check = checks().get(id);
    Calendar chosen =
        Parameters.optional("calendar", calendar)
            .map(it -> it.choice(Calendar.class))
            .orElse(Calendar.BUSINESS_DATE);
    Series series = check.spec().rule().assertion().series();
    return role.catalog()
        .database()
        .read(
            handle ->
                new SummaryRows(handle)
                    .list(check.containerId(), series, chosen, paging.request()));
  }

  @POST
  @Path("dry-run")
  @RequestBody(ref = "Check")
  public VerdictView.ResultView dryRun(@RestQuery @Nullable String wait, byte[] body) {
    return role.catalog()
        .dryRuns()
        .run(Json.fields(body), Parameters.waitOf(requireNonNullElse(wait, "600")));
  }

  @POST
  @Path("backtest")
  @RequestBody(ref = "Check")
  public Backtests.Report backtest(byte[] body) {
    return role.catalog().backtests().run(Json.fields(body));
  }

  private Checks checks() {
    return role.catalog().checks();
  }
}
