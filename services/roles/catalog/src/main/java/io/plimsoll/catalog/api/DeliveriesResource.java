package io.plimsoll.catalog.api;

import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.access.RequiresPermission;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.catalog.deliveries.Deliveries;
import io.plimsoll.catalog.deliveries.DeliveryView;
import io.plimsoll.catalog.http.QueryParameters;
import io.plimsoll.core.notices.DeliveryStatus;
import io.plimsoll.json.JsonReader;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Deliveries, and the destinations that they go to. */
@Path("/api")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Notifications")
public final class DeliveriesResource {

  /** A destination in the API, which never shows an address. */
  public record DestinationView(String name, String type) {}

  private final Deliveries deliveries;

  DeliveriesResource(Deliveries deliveries) {
    this.deliveries = deliveries;
  }

  @GET
  @RequiresPermission(Permission.ADMINISTER)
  @Path("destinations")
  public Page<DestinationView> destinations(@BeanParam QueryParameters.Paging paging) {
    return Page.of(List.copyOf(deliveries.destinations().types().entrySet()), paging.request())
        .map(it -> new DestinationView(it.getKey(), it.getValue().label()));
  }

  @GET
  @RequiresPermission(Permission.ADMINISTER)
  @Path("deliveries")
  public Page<DeliveryView> list(
      @RestQuery @Nullable String destination,
      @RestQuery @Nullable String status,
      @BeanParam QueryParameters.Paging paging) {
    return deliveries.list(
        QueryParameters.name("destination", destination),
        QueryParameters.choice("status", status, DeliveryStatus.class),
        paging.request());
  }

  @GET
  @RequiresPermission(Permission.ADMINISTER)
  @Path("deliveries/{id}")
  @Blocking
  public Uni<DeliveryView> get(long id, @RestQuery @Nullable String wait) {
    return deliveries.awaitAttempt(id, QueryParameters.waitOf(wait));
  }

  @POST
  @RequiresPermission(Permission.ADMINISTER)
  @Path("deliveries")
  @RequestBody(ref = "TestMessage")
  public DeliveryView sendTest(byte[] body) {
    return deliveries.test(JsonReader.fields(body));
  }

  @POST
  @RequiresPermission(Permission.ADMINISTER)
  @Path("deliveries/{id}/resend")
  public DeliveryView resend(long id) {
    return deliveries.resend(id);
  }
}
