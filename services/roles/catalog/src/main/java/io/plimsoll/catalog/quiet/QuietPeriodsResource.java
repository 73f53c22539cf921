package io.plimsoll.catalog.quiet;

import io.plimsoll.catalog.CatalogRole;
import io.plimsoll.catalog.access.Caller;
import io.plimsoll.catalog.access.Needs;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.containers.QuietRule;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.catalog.http.Parameters;
import io.plimsoll.core.history.Span;
import io.plimsoll.wire.codecs.Json;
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
    static QuietPeriodView of(QuietRule rule) {
      Span dates = rule.period().dates();
      return new QuietPeriodView(
          rule.id(),
          rule.name(),
          rule.containers(),
          dates == null ? null : dates.from(),
          dates == null ? null : dates.to(),
          rule.period().holidays());
    }
  }

  private final CatalogRole role;

  QuietPeriodsResource(CatalogRole role) {
    this.role = role;
  }

  @GET
  @Needs(Permission.READ)
  public Page<QuietPeriodView> list(@Context Caller caller, @BeanParam Parameters.Paging paging) {
    return Page.of(
            role.catalog().quietPeriods().all().stream()
                .filter(it -> caller.mayOnPatterns(Permission.READ, it.containers()))
                .toList(),
            paging.request())
        .map(QuietPeriodView::of);
  }

  @POST
  @RequestBody(ref = "QuietPeriod")
  @Needs(Permission.OPERATE)
  public QuietPeriodView saveByName(@Context Caller caller, byte[] body) {
    return QuietPeriodView.of(role.catalog().quietPeriods().save(Json.fields(body), caller));
  }

  @DELETE
  @Path("{id}")
  @Needs(Permission.OPERATE)
  public void delete(@Context Caller caller, long id) {
    role.catalog().quietPeriods().delete(id, caller);
  }
}
