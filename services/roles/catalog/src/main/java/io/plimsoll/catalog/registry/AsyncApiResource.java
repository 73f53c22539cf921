package io.plimsoll.catalog.registry;

import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.access.RequiresPermission;
import io.plimsoll.runtime.roles.ServiceContext;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.config.ConfigProvider;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

/** The description of this installation's public topics. */
@Path("/api/asyncapi")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Kafka")
public final class AsyncApiResource {
  private final ServiceContext context;

  AsyncApiResource(ServiceContext context) {
    this.context = context;
  }

  @GET
  @RequiresPermission(Permission.SIGN_IN)
  public String describe() {
    return AsyncApi.describe(
            context.topics(),
            context.settings().kafka().topicPrefix(),
            context.kafka().bootstrapServers(),
            ConfigProvider.getConfig().getValue("quarkus.application.version", String.class))
        .toPrettyString();
  }
}
