package io.plimsoll.catalog.api;

import io.plimsoll.catalog.access.Caller;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.access.RequiresPermission;
import io.plimsoll.catalog.access.ResourceKind;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.catalog.http.QueryParameters;
import io.plimsoll.catalog.operations.OperationRequests;
import io.plimsoll.catalog.operations.OperationView;
import io.plimsoll.catalog.operations.Operations;
import io.plimsoll.catalog.operations.StepRows;
import io.plimsoll.catalog.verdicts.VerdictView;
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
import java.time.Duration;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** Operations. */
@Path("/api/operations")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Operations")
@Blocking
public final class OperationsResource {
  private final OperationRequests operationRequests;
  private final Operations operations;

  OperationsResource(OperationRequests operationRequests, Operations operations) {
    this.operationRequests = operationRequests;
    this.operations = operations;
  }

  @GET
  @RequiresPermission(Permission.READ)
  public Page<OperationView> list(
      @Context Caller caller, @BeanParam QueryParameters.Paging paging) {
    return operations.list(caller.visibleDatastores(), null, paging.request());
  }

  @POST
  @RequestBody(ref = "Operation")
  @RequiresPermission(Permission.OPERATE)
  public Uni<RestResponse<OperationView>> start(
      @Context Caller caller, @RestQuery @Nullable String wait, byte[] body) {
    Duration timeout = QueryParameters.waitOf(wait);

    return operations
        .await(operationRequests.start(JsonReader.fields(body), caller), timeout)
        .map(
            operation ->
                operation.hasEnded()
                    ? RestResponse.ok(operation)
                    : RestResponse.accepted(operation));
  }

  @GET
  @Path("{id}")
  @RequiresPermission(value = Permission.READ, on = ResourceKind.OPERATION)
  public Uni<OperationView> get(long id, @RestQuery @Nullable String wait) {
    return operations.await(id, QueryParameters.waitOf(wait));
  }

  @GET
  @Path("{id}/verdicts")
  @RequiresPermission(value = Permission.READ, on = ResourceKind.OPERATION)
  public Page<VerdictView> verdicts(long id, @BeanParam QueryParameters.Paging paging) {
    return operations.verdicts(id, paging.request());
  }

  @GET
  @Path("{id}/steps")
  @RequiresPermission(value = Permission.READ, on = ResourceKind.OPERATION)
  public Page<StepRows.StepView> steps(long id, @BeanParam QueryParameters.Paging paging) {
    return operations.steps(id, paging.request());
  }

  @POST
  @Path("{id}/abort")
  @RequiresPermission(value = Permission.OPERATE, on = ResourceKind.OPERATION)
  public OperationView abort(long id) {
    return operations.abort(id);
  }
}
