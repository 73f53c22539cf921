package io.plimsoll.catalog.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.plimsoll.catalog.access.Caller;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.access.RequiresPermission;
import io.plimsoll.catalog.apply.Apply;
import io.plimsoll.catalog.apply.Export;
import io.plimsoll.catalog.apply.plan.ApplyOptions;
import io.plimsoll.catalog.http.QueryParameters;
import io.plimsoll.core.input.Durations;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Checks as code. */
@Path("/api")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Checks")
public final class ApplyResource {
  private final Apply apply;
  private final Export export;

  ApplyResource(Apply apply, Export export) {
    this.apply = apply;
    this.export = export;
  }

  @POST
  @Path("apply")
  @RequestBody(ref = "Declarations")
  @RequiresPermission(Permission.DRAFT)
  public Apply.Report apply(
      @Context Caller caller,
      @RestQuery("dry_run") @Nullable String dryRun,
      @RestQuery @Nullable String source,
      @RestQuery @Nullable String prune,
      @RestQuery @Nullable String backtest,
      byte[] yaml) {
    ApplyOptions options =
        new ApplyOptions(
            QueryParameters.flag("dry_run", dryRun),
            QueryParameters.name("source", source),
            QueryParameters.flag("prune", prune),
            QueryParameters.optional("backtest", backtest).map(Durations::days).orElse(null));
    return apply.apply(yaml, options, caller);
  }

  /** YAML, unless the request accepts JSON by name. */
  @GET
  @Path("export")
  @Produces({"application/yaml", MediaType.APPLICATION_JSON})
  @RequiresPermission(Permission.READ)
  public Response export(@Context Caller caller, @Context HttpHeaders headers) {
    Export.Result result = export.run(caller);
    return headers.getAcceptableMediaTypes().contains(MediaType.APPLICATION_JSON_TYPE)
        ? Response.ok(result, MediaType.APPLICATION_JSON_TYPE).build()
        : Response.ok(result.yaml().getBytes(UTF_8), "application/yaml").build();
  }
}
