package io.plimsoll.catalog.api;

import io.plimsoll.catalog.access.Caller;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.access.RequiresPermission;
import io.plimsoll.catalog.access.ResourceKind;
import io.plimsoll.catalog.containers.Containers;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.catalog.database.VisibleDatastores;
import io.plimsoll.catalog.http.HttpProblem;
import io.plimsoll.catalog.http.QueryParameters;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

/** The configured datastores. */
@Path("/api/datastores")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Datastores")
public final class DatastoresResource {
  private final Containers containers;

  DatastoresResource(Containers containers) {
    this.containers = containers;
  }

  @GET
  @RequiresPermission(Permission.READ)
  public Page<Containers.DatastoreView> list(
      @Context Caller caller, @BeanParam QueryParameters.Paging paging) {
    return Page.of(containers.listDatastores(caller.visibleDatastores()), paging.request());
  }

  @GET
  @Path("{id}")
  @RequiresPermission(value = Permission.READ, on = ResourceKind.DATASTORE)
  public Containers.DatastoreView get(long id) {
    return containers.listDatastores(VisibleDatastores.ALL).stream()
        .filter(datastore -> datastore.id() == id)
        .findFirst()
        .orElseThrow(() -> HttpProblem.notFound("datastore", id));
  }
}
