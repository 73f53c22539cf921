package io.plimsoll.catalog.api;

import io.plimsoll.catalog.access.Caller;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.access.RequiresPermission;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.catalog.http.QueryParameters;
import io.plimsoll.catalog.quietperiods.QuietPeriods;
import io.plimsoll.checkfile.definitions.QuietPeriodSpec;
import io.plimsoll.core.history.DateRange;
import io.plimsoll.json.JsonReader;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import java.time.LocalDate;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;

/** Quiet periods. */
@Path("/api/quiet-periods")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Quiet periods")
public final class QuietPeriodsResource {
  /** A quiet period in the API. It has dates or holidays. */
  public record QuietPeriodView(
      long id,
      String name,
      List<String> containers,
      @Nullable LocalDate from,
      @Nullable LocalDate to,
      @Nullable String holidays) {
    static QuietPeriodView of(QuietPeriodSpec spec) {
      DateRange dates = spec.period().dates();
      return new QuietPeriodView(
          spec.id(),
          spec.name(),
          spec.containers(),
          dates == null ? null : dates.from(),
          dates == null ? null : dates.to(),
          spec.period().holidays());
    }
  }

  private final QuietPeriods quietPeriods;

  QuietPeriodsResource(QuietPeriods quietPeriods) {
    this.quietPeriods = quietPeriods;
  }

  @GET
  @RequiresPermission(Permission.READ)
  public Page<QuietPeriodView> list(
      @Context Caller caller, @BeanParam QueryParameters.Paging paging) {
    return Page.of(
            quietPeriods.all().stream()
                .filter(it -> caller.mayOnPatterns(Permission.READ, it.containers()))
                .toList(),
            paging.request())
        .map(QuietPeriodView::of);
  }

  @POST
  @RequestBody(ref = "QuietPeriod")
  @RequiresPermission(Permission.OPERATE)
  public QuietPeriodView saveByName(@Context Caller caller, byte[] body) {
    return QuietPeriodView.of(quietPeriods.save(JsonReader.fields(body), caller));
  }

  @DELETE
  @Path("{id}")
  @RequiresPermission(Permission.OPERATE)
  public void delete(@Context Caller caller, long id) {
    quietPeriods.delete(id, caller);
  }
}
