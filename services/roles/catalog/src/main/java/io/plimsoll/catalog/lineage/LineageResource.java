package io.plimsoll.catalog.lineage;

import io.plimsoll.catalog.CatalogRole;
import io.plimsoll.catalog.access.Caller;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.access.RequiresPermission;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.catalog.http.QueryParameters;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.wire.codecs.JsonReader;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** OpenLineage's routes, and what Plimsoll has made of its events. */
@Path("/api")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Lineage")
@Blocking
public final class LineageResource {
  private final CatalogRole role;

  LineageResource(CatalogRole role) {
    this.role = role;
  }

  @POST
  @Path("v1/lineage")
  @RequiresPermission(Permission.REPORT_LOADS)
  @RequestBody(ref = "LineageEvent")
  public Uni<LineageEvents.Receipt> report(@Context Caller caller, byte[] body) {
    return role.catalog().lineageEvents().submit(JsonReader.foreign(body), allowedTo(caller));
  }

  @POST
  @Path("v1/lineage/batch")
  @RequiresPermission(Permission.REPORT_LOADS)
  @RequestBody(ref = "LineageEvents")
  public Uni<LineageEvents.Receipt> reportBatch(@Context Caller caller, byte[] body) {
    return role.catalog().lineageEvents().submitAll(JsonReader.foreign(body), allowedTo(caller));
  }

  @GET
  @Path("lineage")
  @RequiresPermission(Permission.READ)
  public LineageQueries.Relatives relatives(
      @Context Caller caller,
      @RestQuery @Nullable String datastore,
      @RestQuery @Nullable String container) {
    ContainerName name =
        new ContainerName(
            QueryParameters.required("datastore", datastore).name(),
            QueryParameters.required("container", container).name());
    caller.require(Permission.READ, name.datastore());
    role.catalog().containers().datastores().require("datastore", name.datastore(), caller::sees);
    return role.catalog()
        .lineage()
        .of(role.catalog().containers().names().toShow(name), caller.reach()::includes);
  }

  /** These belong to no datastore, so they are for whoever may read any. */
  @GET
  @Path("lineage/unmapped")
  @RequiresPermission(Permission.READ)
  public Page<UnmappedOutput> unmapped(
      @Context Caller caller, @BeanParam QueryParameters.Paging paging) {
    caller.requireOnPattern(Permission.READ, "*");
    return role.catalog().lineage().unmapped(paging.request());
  }

  private @Nullable List<String> allowedTo(Caller caller) {
    return caller.mayEverywhere(Permission.REPORT_LOADS)
        ? null
        : role.catalog().containers().datastores().kinds().keySet().stream()
            .filter(it -> caller.may(Permission.REPORT_LOADS, it))
            .toList();
  }
}
