package io.plimsoll.catalog.containers;

import io.plimsoll.catalog.CatalogRole;
import io.plimsoll.catalog.access.Caller;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.access.RequiresPermission;
import io.plimsoll.catalog.access.ResourceKind;
import io.plimsoll.catalog.access.VisibleDatastores;
import io.plimsoll.catalog.database.Page;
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
  private final CatalogRole role;

  DatastoresResource(CatalogRole role) {
    this.role = role;
  }

  @GET
  @RequiresPermission(Permission.READ)
  public Page<Containers.DatastoreView> list(
      @Context Caller caller, @BeanParam QueryParameters.Paging paging) {
    return Page.of(role.catalog().containers().listDatastores(caller.reach()), paging.request());
  }

  @GET
  @Path("{id}")
  @RequiresPermission(value = Permission.READ, on = ResourceKind.DATASTORE)
  public Containers.DatastoreView get(long id) {
    return role.catalog().containers().listDatastores(VisibleDatastores.ALL).stream()
        .filter(datastore -> datastore.id() == id)
        .findFirst()
        .orElseThrow(() -> HttpProblem.notFound("datastore", id));
  }
}
