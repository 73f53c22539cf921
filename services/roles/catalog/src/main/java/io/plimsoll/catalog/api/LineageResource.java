package io.plimsoll.catalog.api;

import io.plimsoll.catalog.access.Caller;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.access.RequiresPermission;
import io.plimsoll.catalog.containers.Containers;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.catalog.http.QueryParameters;
import io.plimsoll.catalog.lineage.LineageEvents;
import io.plimsoll.catalog.lineage.LineageQueries;
import io.plimsoll.catalog.lineage.UnmappedOutput;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.KnownDatastores;
import io.plimsoll.json.JsonReader;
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
  private final Containers containers;
  private final LineageEvents lineageEvents;
  private final LineageQueries lineage;
  private final KnownDatastores datastores;

  LineageResource(
      Containers containers,
      LineageEvents lineageEvents,
      LineageQueries lineage,
      KnownDatastores datastores) {
    this.containers = containers;
    this.lineageEvents = lineageEvents;
    this.lineage = lineage;
    this.datastores = datastores;
  }

  @POST
  @Path("v1/lineage")
  @RequiresPermission(Permission.REPORT_LOADS)
  @RequestBody(ref = "LineageEvent")
  public Uni<LineageEvents.Receipt> report(@Context Caller caller, byte[] body) {
    return lineageEvents.submit(JsonReader.foreign(body), allowedTo(caller));
  }

  @POST
  @Path("v1/lineage/batch")
  @RequiresPermission(Permission.REPORT_LOADS)
  @RequestBody(ref = "LineageEvents")
  public Uni<LineageEvents.Receipt> reportBatch(@Context Caller caller, byte[] body) {
    return lineageEvents.submitAll(JsonReader.foreign(body), allowedTo(caller));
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
    datastores.require("datastore", name.datastore(), caller::sees);
    return lineage.of(
        containers.names().resolveForDisplay(name), caller.visibleDatastores()::includes);
  }

  /** These belong to no datastore, so they are for whoever may read any. */
  @GET
  @Path("lineage/unmapped")
  @RequiresPermission(Permission.READ)
  public Page<UnmappedOutput> unmapped(
      @Context Caller caller, @BeanParam QueryParameters.Paging paging) {
    caller.requireOnPattern(Permission.READ, "*");
    return lineage.unmapped(paging.request());
  }

  private @Nullable List<String> allowedTo(Caller caller) {
    return caller.mayEverywhere(Permission.REPORT_LOADS)
        ? null
        : datastores.kinds().keySet().stream()
            .filter(it -> caller.may(Permission.REPORT_LOADS, it))
            .toList();
  }
}
